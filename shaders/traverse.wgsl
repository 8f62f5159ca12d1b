// Rays through the four-wide hierarchy of `src/trace/bvh.rs`.

const FAR: f32 = 1e30;
const ROOT = 0u;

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

// A place in the walk: a node, and in the low four bits those of its children that are still to be visited. So the
// stack needs one entry for each level of the tree, and few enough to stay in registers.
var<private> current: u32;
// One stack serves every ray of an invocation in turn.
var<private> stack: array<u32, STACK>;
var<private> stack_size: u32;

fn count(what: u32) {
    if COUNTS_WORK {
        atomicAdd(&output.work[what], 1u);
        atomicMax(&output.work[DEEPEST_STACK], stack_size);
    }
}

fn start_ray(origin: vec3f, direction: vec3f) -> Ray {
    current = 0u;
    stack_size = 0u;
    count(RAYS);
    let safe = select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
    return Ray(origin, direction, cross(origin, direction), 1.0 / safe);
}

// One bit for each child.
fn children(chosen: vec4<bool>) -> u32 {
    return dot(vec4u(chosen), vec4u(1u, 2u, 4u, 8u));
}

// Moves down into `node`, whose `met` children are to be visited.
fn descend(node: u32, met: u32) {
    if met == 0u {
        return;
    }
    if current % 16u != 0u {
        if stack_size == STACK {
            atomicOr(&output.faults, STACK_OVERFLOW);
            stack_size--;
        }
        stack[stack_size] = current;
        stack_size++;
    }
    current = node * 16u + met;
}

// The link to the next child: the last of those that are `preferred`, if there is one. It is the root when none is left.
fn next_link(preferred: u32) -> u32 {
    if current % 16u == 0u {
        if stack_size == 0u {
            return ROOT;
        }
        stack_size--;
        current = stack[stack_size];
    }
    let child = firstLeadingBit(select(preferred, current % 16u, preferred == 0u));
    current ^= 1u << child;
    return nodes[job.first_node + current / 16u].links[child];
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
    var link = ROOT;
    loop {
        if (link & LEAF) == 0u {
            count(NODES);
            descend(link, children(enter(ray, nodes[job.first_node + link], 0.0, FAR) < vec4f(FAR)));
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
        continuing {
            link = next_link(0u);
            break if link == ROOT;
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
    let view = jobs[job_index];
    let origin = (view.axis_x * (at.x - view.origin_x) + view.axis_y * (at.y - view.origin_y)) / (zoom * zoom);
    let ray = start_ray(origin, job.axis_depth / zoom);
    var hit = Hit(0u, 0.0, 0.0, FAR, FAR);
    var link = ROOT;
    loop {
        var preferred = 0u;
        if (link & LEAF) == 0u {
            count(NODES);
            let near = enter(ray, nodes[job.first_node + link], -FAR, (hit.depth + DEPTH_TIE) / zoom);
            let met = children(near < vec4f(FAR));
            descend(link, met);
            // The nearest child goes first, so that it can rule out what lies in the others.
            preferred = met & children(near == vec4f(min(min(near.x, near.y), min(near.z, near.w))));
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
        continuing {
            link = next_link(preferred);
            break if link == ROOT;
        }
    }
    return hit;
}
