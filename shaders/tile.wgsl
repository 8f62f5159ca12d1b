// Draws 4 x 4 pixels to a workgroup, with an invocation for each sample. Twin of `src/trace/cpu/tile.rs`.
//
// Both go through the same steps for a pixel: find what its samples and its centre hit, resolve which of them count,
// and colour those. Here a barrier parts each step from the next. Work that is done once a pixel goes to the first
// sixteen invocations, so that only one warp does it.

var<workgroup> centres: array<Hit, 16>;
var<workgroup> filters: array<Filter, 16>;
var<workgroup> colours: array<vec3f, 256>;
// Only where a material is `MIXED`.
var<workgroup> unlit_colours: array<vec3f, 256>;

// The column and row of an index into 4 x 4.
fn in_grid(index: u32) -> vec2i {
    return vec2i(vec2u(index % 4u, index / 4u));
}

fn has_hard_outline() -> bool {
    return job.style == SHADED || job.style == SILHOUETTE;
}

fn pixel_seed(at: vec2i) -> u32 {
    return (u32(at.x) & 0xffffu) | (u32(at.y) << 16u);
}

// The mean of a pixel's used samples, before occlusion. Only occlusion that is not baked has a use for it.
fn brightness(pixel: u32) -> f32 {
    var sum = vec3f();
    for (var i = 0u; i < 16u; i++) {
        sum += colours[16u * pixel + i];
    }
    return (sum.x + sum.y + sum.z) / f32(3u * countOneBits(filters[pixel].used));
}

// The mean unlit colour of the used samples that have the `owner` material; or of them all, if none has.
fn unlit_colour(pixel: u32, owner: u32) -> vec3f {
    var used = vec4f();
    var owned = vec4f();
    for (var lane = 0u; lane < 16u; lane++) {
        if ((filters[pixel].used >> lane) & 1u) != 0u {
            let counted = vec4f(unlit_colours[16u * pixel + lane], 1.0);
            used += counted;
            owned += select(vec4f(), counted, surface_of(hits[16u * pixel + lane].sample).material == owner);
        }
    }
    let sum = select(owned, used, owned.w == 0.0);
    return sum.rgb / max(sum.w, 1.0);
}

// Twin of `Pixel::unlit_tag`.
fn unlit_tag(colour: vec3f) -> u32 {
    let top = f32((1u << UNLIT_CHANNEL_BITS) - 1u);
    let packed = vec3u(sqrt(colour / max(largest(colour), 1.0)) * top + 0.5);
    return ((((packed.b << UNLIT_CHANNEL_BITS) | packed.g) << UNLIT_CHANNEL_BITS) | packed.r) << UNLIT_SHIFT;
}

fn is_lit_style() -> bool {
    return job.style == SHADED || job.style == SMOOTH;
}

fn finished_pixel(pixel: u32) -> Pixel {
    let chosen = filters[pixel];
    let first = 16u * pixel;
    var result = Pixel();
    if chosen.owner == 0u {
        return result;
    }
    for (var i = first; i < first + 16u; i++) {
        result.colour += colours[i];
    }
    result.colour *= chosen.weight;
    if job.style == GEOMETRY {
        result.colour = geometry(hits[first + nearest(first, chosen.used)]);
    }
    let coverage = select(countOneBits(chosen.used), FULL_COVERAGE, has_hard_outline());
    let owner = surface_of(chosen.owner);
    result.info = materials[job.first_material + owner.material].tag | coverage;
    if (owner.flags & MIXED) != 0u && is_lit_style() {
        result.info |= unlit_tag(unlit_colour(pixel, owner.material));
    }
    return result;
}

@compute @workgroup_size(256)
fn draw(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = start_job(workgroup.x);
    let corner = vec2i(job.left, job.top) + 4 * vec2i(vec2u(group % job.groups_across, group / job.groups_across));
    let pixel = thread / 16u;
    let lane = thread % 16u;
    own_lane = lane;
    let at = corner + in_grid(pixel);

    // See: the sample, and in the first sixteen a centre too. As a loop, the shader has one copy of the walk.
    let rays = select(1u, 2u, thread < 16u && has_hard_outline());
    for (var ray = 0u; ray < rays; ray++) {
        let sample_at = vec2f(at) + (vec2f(in_grid(lane)) + 0.5) / 4.0;
        let hit = closest_hit(select(sample_at, vec2f(corner + in_grid(thread)) + 0.5, ray == 1u));
        if ray == 0u {
            hits[thread] = hit;
        } else {
            centres[thread] = hit;
        }
    }
    workgroupBarrier();

    // Resolve.
    if thread < 16u {
        if has_hard_outline() {
            filters[thread] = resolve(centres[thread], 16u * thread);
        } else {
            filters[thread] = resolve_smooth(16u * thread);
        }
    }
    workgroupBarrier();

    // Light.
    let is_used = ((filters[pixel].used >> lane) & 1u) != 0u;
    let is_lit = is_used && is_lit_style();
    colours[thread] = vec3f(select(0.0, SILHOUETTE_GREY, is_used));
    var emission = vec3f();
    if is_lit {
        if filters[pixel].from_centre != 0u {
            hits[thread] = centres[pixel];
        }
        let shaded = shade(hits[thread]);
        colours[thread] = shaded.reflected;
        emission = shaded.emission;
        unlit_colours[thread] = shaded.unlit;
    }
    workgroupBarrier();

    // Occlude.
    var share = 1.0;
    if is_lit {
        share = unoccluded(hits[thread], pixel, lane, pixel_seed(at));
    }
    workgroupBarrier();
    colours[thread] = colours[thread] * share + emission;
    workgroupBarrier();

    if thread < 16u {
        output.pixels[16u * workgroup.x + thread] = finished_pixel(thread);
    }
    finish_workgroup(thread);
}
