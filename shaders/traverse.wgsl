// Rays through the four-wide hierarchy of `src/trace/bvh.rs`.

const FAR: f32 = 1e30;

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
        atomicMax(&output.work[3], stack_size + 1u);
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
    count(0u);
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

// Which side of each edge the ray passes.
fn sides(ray: Ray, b: Blocker) -> vec3f {
    let e = b.edges;
    let m = b.moments;
    return ray.moment * mat3x3f(e[0], e[1], e[2], e[3], e[4], e[5], e[6], e[7], e[8])
        + ray.direction * mat3x3f(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
}

fn within(side: vec3f, slack: f32) -> bool {
    return max(side.x, max(side.y, side.z)) <= slack && side.x + side.y + side.z < -4.0 * slack;
}

fn leaf_range(link: u32) -> vec2u {
    let first = job.first_blocker + ((link & ~LEAF) >> COUNT_BITS);
    return vec2u(first, first + link % (1u << COUNT_BITS));
}

// Whether the ray meets the front of a triangle.
fn occluded(origin: vec3f, direction: vec3f) -> bool {
    let ray = start_ray(origin, direction);
    while stack_size > 0u {
        stack_size--;
        let link = stack[stack_size];
        if (link & LEAF) == 0u {
            count(1u);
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
            count(2u);
            // The plane rejects most triangles, and is a sixth of their bytes.
            if dot(origin, blockers[i].facing) + blockers[i].offset > 0.0 {
                let blocker = blockers[i];
                let side = sides(ray, blocker);
                if within(side, blocker.slack) {
                    let weights = side / (side.x + side.y + side.z);
                    if !is_hole(blocker.sample, weights.y, weights.z) {
                        return true;
                    }
                }
            }
        }
    }
    return false;
}

// What the camera sees at a point of the screen.
fn look(at: vec2f) -> Hit {
    let zoom = length(job.axis_depth);
    let origin = (job.axis_x * (at.x - job.origin_x) + job.axis_y * (at.y - job.origin_y)) / (zoom * zoom);
    let ray = start_ray(origin, job.axis_depth / zoom);
    var hit = Hit(0u, 0.0, 0.0, FAR, FAR);
    while stack_size > 0u {
        stack_size--;
        let link = stack[stack_size];
        if (link & LEAF) == 0u {
            count(1u);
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
            count(2u);
            let blocker = blockers[i];
            let side = sides(ray, blocker);
            let sum = side.x + side.y + side.z;
            let weights = side / sum;
            if !within(select(side, -side, sum > 0.0), blocker.slack) || is_hole(blocker.sample, weights.y, weights.z) {
                continue;
            }
            let distance = -(dot(origin, blocker.facing) + blocker.offset) / dot(ray.direction, blocker.facing);
            let depth = distance * zoom + select(0.0, BACK_FACE_BIAS, sum > 0.0);
            hit.front = min(hit.front, depth);
            let margin = select(-DEPTH_TIE, DEPTH_TIE, blocker.sample < hit.sample);
            let sample = blocker.sample | select(job.unfocused, 0u, blocker.sample > job.focus.x && blocker.sample < job.focus.y);
            if (sample & GHOST) == 0u && depth < hit.depth + margin {
                hit = Hit(sample, weights.y, weights.z, depth, hit.front);
            }
        }
    }
    return hit;
}
