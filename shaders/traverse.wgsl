// Rays through the four-wide hierarchy of `src/trace/bvh.rs`.

const FAR: f32 = 1e30;

// Places in `output.work`.
const RAYS = 0u;
const NODES = 1u;
const TRIANGLES = 2u;
const DEEPEST_STACK = 3u;

struct Ray {
    origin: vec3f,
    direction: vec3f,
    moment: vec3f,
    rate: vec3f,
}

struct Hit {
    // Zero on a miss.
    sample: u32,
    u: f32,
    v: f32,
    depth: f32,
    // The depth of the first hit of anything, ghosts included.
    front: f32,
}

// One stack serves every ray of an invocation in turn.
var<private> stack: array<u32, STACK>;
var<private> stack_size: u32;

fn count(what: u32) {
    if COUNTS_WORK {
        atomicAdd(&output.work[what], 1u);
        atomicMax(&output.work[DEEPEST_STACK], stack_size + 1u);
    }
}

fn push(link: u32) {
    if stack_size < STACK {
        stack[stack_size] = link;
        stack_size++;
    } else {
        atomicOr(&output.faults, STACK_OVERFLOW);
    }
}

fn start_ray(origin: vec3f, direction: vec3f) -> Ray {
    stack[0] = 0u;
    stack_size = 1u;
    count(RAYS);
    let safe = select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
    return Ray(origin, direction, cross(origin, direction), 1.0 / safe);
}

// Where the ray enters each child's box, or FAR if it does not between `least` and `most`.
fn enter(ray: Ray, node: Node, least: f32, most: f32) -> vec4f {
    let x = (node.centre[0] - ray.origin.x) * ray.rate.x;
    let y = (node.centre[1] - ray.origin.y) * ray.rate.y;
    let z = (node.centre[2] - ray.origin.z) * ray.rate.z;
    let speed = abs(ray.rate);
    let dx = node.reach[0] * speed.x;
    let dy = node.reach[1] * speed.y;
    let dz = node.reach[2] * speed.z;
    let near = max(max(x - dx, y - dy), max(z - dz, vec4f(least)));
    let far = min(min(x + dx, y + dy), min(z + dz, vec4f(most)));
    return select(vec4f(FAR), near, near <= far);
}

// Which side of each edge the ray passes. See `BvhTriangle` in `src/trace/bvh.rs`.
fn sides(ray: Ray, triangle: BvhTriangle) -> vec3f {
    let e = triangle.edges;
    let m = triangle.moments;
    return ray.moment * mat3x3f(e[0], e[1], e[2], e[3], e[4], e[5], e[6], e[7], e[8])
        + ray.direction * mat3x3f(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
}

// A ray that lies in the plane passes all three edges within the slack, and has a sum near zero.
fn is_within(side: vec3f, slack: f32) -> bool {
    return largest(side) <= slack && side.x + side.y + side.z < -4.0 * slack;
}

fn leaf_range(link: u32) -> vec2u {
    let first = job.first_triangle + ((link & ~LEAF) >> COUNT_BITS);
    return vec2u(first, first + link % (1u << COUNT_BITS));
}

// Whether the ray meets the front of a triangle.
fn occluded(origin: vec3f, direction: vec3f) -> bool {
    let ray = start_ray(origin, direction);
    while stack_size > 0u {
        stack_size--;
        let link = stack[stack_size];
        if (link & LEAF) == 0u {
            count(NODES);
            let node = nodes[job.first_node + link];
            let near = enter(ray, node, 0.0, FAR);
            if near.x < FAR { push(node.links.x); }
            if near.y < FAR { push(node.links.y); }
            if near.z < FAR { push(node.links.z); }
            if near.w < FAR { push(node.links.w); }
            continue;
        }
        let range = leaf_range(link);
        for (var i = range.x; i < range.y; i++) {
            count(TRIANGLES);
            // The plane rejects most triangles, and is a sixth of their bytes.
            if dot(origin, triangles[i].facing) + triangles[i].offset > 0.0 {
                let triangle = triangles[i];
                let side = sides(ray, triangle);
                if is_within(side, triangle.slack) {
                    let weights = side / (side.x + side.y + side.z);
                    if !lets_light_through(triangle.sample, weights.y, weights.z) {
                        return true;
                    }
                }
            }
        }
    }
    return false;
}

// A triangle's sample, as the view's focus changes it.
fn focused(sample: u32) -> u32 {
    let is_unchanged = (sample > job.focus.x && sample < job.focus.y) || (sample & MASK) != 0u;
    return select(sample | job.unfocused, sample, is_unchanged);
}

// What the camera sees at a point of the screen.
fn closest_hit(at: vec2f) -> Hit {
    let zoom = length(job.axis_depth);
    let origin = (job.axis_x * (at.x - job.origin_x) + job.axis_y * (at.y - job.origin_y)) / (zoom * zoom);
    let ray = start_ray(origin, job.axis_depth / zoom);
    var hit = Hit(0u, 0.0, 0.0, FAR, FAR);
    while stack_size > 0u {
        stack_size--;
        let link = stack[stack_size];
        if (link & LEAF) == 0u {
            count(NODES);
            let node = nodes[job.first_node + link];
            let near = enter(ray, node, -FAR, (hit.depth + DEPTH_TIE) / zoom);
            // The nearest child goes on top, so that it can rule out the others.
            let nearest = min(min(near.x, near.y), min(near.z, near.w));
            let later = (near > vec4f(nearest)) & (near < vec4f(FAR));
            let first = (near == vec4f(nearest)) & (near < vec4f(FAR));
            if later.x { push(node.links.x); }
            if later.y { push(node.links.y); }
            if later.z { push(node.links.z); }
            if later.w { push(node.links.w); }
            if first.x { push(node.links.x); }
            if first.y { push(node.links.y); }
            if first.z { push(node.links.z); }
            if first.w { push(node.links.w); }
            continue;
        }
        let range = leaf_range(link);
        for (var i = range.x; i < range.y; i++) {
            count(TRIANGLES);
            let triangle = triangles[i];
            let side = sides(ray, triangle);
            let sum = side.x + side.y + side.z;
            let weights = side / sum;
            if !is_within(select(side, -side, sum > 0.0), triangle.slack) || is_hole(triangle.sample, weights.y, weights.z) {
                continue;
            }
            if sum > 0.0 && has_flag(triangle.sample, ONE_SIDED) {
                continue;
            }
            let distance = -(dot(origin, triangle.facing) + triangle.offset) / dot(ray.direction, triangle.facing);
            let depth = distance * zoom + select(0.0, BACK_FACE_BIAS, sum > 0.0);
            hit.front = min(hit.front, depth);
            // Of two coplanar faces, the one that is listed first shows.
            let margin = select(-DEPTH_TIE, DEPTH_TIE, triangle.sample < hit.sample);
            let sample = focused(triangle.sample);
            if (sample & GHOST) == 0u && depth < hit.depth + margin {
                hit = Hit(sample, weights.y, weights.z, depth, hit.front);
            }
        }
    }
    return hit;
}
