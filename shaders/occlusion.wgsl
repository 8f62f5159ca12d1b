// Ambient occlusion, traced for a pixel or baked for a patch. Twin of `src/trace/cpu/occlusion.rs`.

struct Point {
    position: vec3f,
    facing: vec3f,
    normal: vec3f,
}

fn point_on(surface: Surface, u: f32, v: f32) -> Point {
    let normal = surface.normal + u * surface.normal_u + v * surface.normal_v;
    let position = surface.corner + u * surface.edge_u + v * surface.edge_v;
    return Point(position, surface.facing, normal * inverseSqrt(max(dot(normal, normal), 1e-20)));
}

// The ray starts off the surface, on the side that it leaves by, and so cannot meet it.
fn occluded_from(point: Point, direction: vec3f) -> bool {
    let lift = select(job.lift, -job.lift, dot(point.facing, direction) < 0.0);
    return occluded(point.position + lift * point.facing, direction);
}

// The share of this lane's rays that nothing blocks.
fn unoccluded_share(point: Point, lane: u32, rays_log2: u32, seed: u32) -> f32 {
    let n = point.normal;
    // From Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
    let side = select(1.0, -1.0, n.z + 1e-3 < 0.0);
    let a = -1.0 / (side + n.z);
    let b = n.x * n.y * a;
    let tangent = vec3f(side * n.x * n.x * a + 1.0, side * b, -side * n.x);
    let bitangent = vec3f(b, side + n.y * n.y * a, -n.y);

    let rays = 1u << rays_log2;
    let first_fan = (rays - 1u) * VARIANTS + hash(seed) % VARIANTS * rays;
    var share = 1.0;
    for (var fan = first_fan; fan < first_fan + rays; fan++) {
        // A fan is sixteen x, then sixteen y, then sixteen z.
        let at = fan * 48u + lane;
        if occluded_from(point, tangent * fans[at] + bitangent * fans[at + 16u] + n * fans[at + 32u]) {
            share -= 1.0 / f32(rays);
        }
    }
    return share;
}

// See `PatchGrid` in `src/trace/surface.rs`.
struct PatchGrid {
    // Columns and rows.
    size: vec2u,
    rays_log2: u32,
}

fn grid_of(surface: Surface) -> PatchGrid {
    let columns = extractBits(surface.grid, 0u, GRID_SIDE_BITS);
    let rows = extractBits(surface.grid, GRID_SIDE_BITS, GRID_SIDE_BITS);
    return PatchGrid(vec2u(columns, rows), surface.grid >> (2u * GRID_SIDE_BITS));
}

fn baked(surface: Surface, u: f32, v: f32) -> f32 {
    let grid = grid_of(surface);
    let size = 2.0 * vec2f(grid.size);
    let at = vec2u(clamp(vec2f(u + v * surface.apex, v) * size, vec2f(0.0), size - 1.0));
    let value = patches[job.first_patch + surface.first_patch + (at.y >> 1u) * grid.size.x + (at.x >> 1u)];
    return (f32(extractBits(value, 8u * (((at.y & 1u) << 1u) | (at.x & 1u)), 8u)) - 1.0) / LEVELS;
}

// This lane's point in the part of its quadrant that lies on the triangle; z is whether there is such a part.
fn patch_point(surface: Surface, index: u32, lane: u32) -> vec3f {
    let grid = grid_of(surface);
    let within = index - surface.first_patch;
    let size = 0.5 / vec2f(grid.size);
    let apex = surface.apex;
    let at = vec2f(vec2u(lane % 4u, lane / 4u)) * 0.5 + 0.25;
    let low = (floor(at) + 2.0 * vec2f(vec2u(within % grid.size.x, within / grid.size.x))) * size;
    let start = max(low.x, low.y * apex);
    let end = min(low.x + size.x, low.y * (apex - 1.0) + 1.0);
    let along = mix(start, end, fract(at.x));
    let top = min(low.y + size.y, min(along / apex, (1.0 - along) / (1.0 - apex)));
    let v = mix(low.y, max(top, low.y), fract(at.y));
    return vec3f(along - v * apex, v, f32(end - start > -0.01 * size.x));
}

fn surface_of_patch(index: u32) -> Surface {
    var low = job.first_surface;
    var high = low + job.drawn;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if surfaces[middle].first_patch <= index {
            low = middle;
        } else {
            high = middle;
        }
    }
    return surfaces[low];
}

var<workgroup> shares: array<f32, 256>;

// Sixteen patches to a workgroup, and an invocation for each of their points.
@compute @workgroup_size(256)
fn bake(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = start_job(workgroup.x) * 16u + thread / 16u;
    let lane = thread % 16u;
    own_lane = lane;
    shares[thread] = 1.0;
    if index < job.patch_count {
        let surface = surface_of_patch(index);
        let at = patch_point(surface, index, lane);
        if at.z != 0.0 && (surface.flags & NO_AO) == 0u {
            shares[thread] = unoccluded_share(point_on(surface, at.x, at.y), lane, grid_of(surface).rays_log2, index);
        }
    }
    workgroupBarrier();
    if index < job.patch_count && lane == 0u {
        var packed = 0u;
        for (var quadrant = 0u; quadrant < 4u; quadrant++) {
            let first = thread + quadrant % 2u * 2u + quadrant / 2u * 8u;
            let share = (shares[first] + shares[first + 1u] + shares[first + 4u] + shares[first + 5u]) / 4.0;
            packed |= u32(share * LEVELS + 1.5) << (8u * quadrant);
        }
        patches[job.first_patch + index] = packed;
    }
    finish_workgroup(thread);
}
