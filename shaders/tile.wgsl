// Draws 4 x 4 pixels to a workgroup, with an invocation for each sample. Twin of `src/trace/cpu/tile.rs`.
// Work that is done once a pixel goes to the first sixteen invocations, so that only one warp does it.

var<workgroup> centres: array<Hit, 16>;
var<workgroup> recipes: array<Recipe, 16>;
var<workgroup> colours: array<vec3f, 256>;

fn in_grid(index: u32) -> vec2i {
    return vec2i(vec2u(index % 4u, index / 4u));
}

@compute @workgroup_size(256)
fn draw(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = start_job(workgroup.x);
    let corner = vec2i(job.left, job.top) + 4 * vec2i(vec2u(group % job.groups_across, group / job.groups_across));
    let pixel = thread / 16u;
    let lane = thread % 16u;
    let at = corner + in_grid(pixel);
    let hard_outline = job.style == SHADED || job.style == SILHOUETTE;

    hits[thread] = look(vec2f(at) + (vec2f(in_grid(lane)) + 0.5) / 4.0);
    if thread < 16u && hard_outline {
        centres[thread] = look(vec2f(corner + in_grid(thread)) + 0.5);
    }
    workgroupBarrier();

    if thread < 16u {
        if hard_outline {
            recipes[thread] = resolve(centres[thread], 16u * thread);
        } else {
            recipes[thread] = resolve_smooth(16u * thread);
        }
    }
    workgroupBarrier();

    let used = recipes[pixel].used;
    let is_used = ((used >> lane) & 1u) != 0u;
    let is_lit = is_used && (job.style == SHADED || job.style == SMOOTH);
    colours[thread] = vec3f(select(0.0, SILHOUETTE_GREY, is_used));
    if is_lit {
        if recipes[pixel].from_centre != 0u {
            hits[thread] = centres[pixel];
        }
        colours[thread] = shade(hits[thread]);
    }
    workgroupBarrier();

    shares[thread] = 1.0;
    if is_lit {
        var sum = vec3f();
        for (var i = 0u; i < 16u && job.patch_count == 0u; i++) {
            sum += colours[16u * pixel + i];
        }
        let brightness = (sum.x + sum.y + sum.z) / f32(3u * countOneBits(used));
        shares[thread] = unoccluded(hits[thread], lane, (u32(at.x) & 0xffffu) | (u32(at.y) << 16u), brightness);
    }
    workgroupBarrier();

    if thread < 16u {
        let recipe = recipes[thread];
        var result = Pixel();
        if recipe.owner != 0u {
            for (var i = 0u; i < 16u; i++) {
                result.colour += colours[16u * thread + i] * shares[16u * thread + i];
            }
            result.colour *= recipe.weight;
            if job.style == GEOMETRY {
                result.colour = geometry(hits[16u * thread + nearest(16u * thread, recipe.used)]);
            }
            let coverage = select(countOneBits(recipe.used), FULL_COVERAGE, hard_outline);
            result.info = finishes[job.first_finish + surface_of(recipe.owner).material].tag | coverage;
        }
        output.pixels[16u * workgroup.x + thread] = result;
    }
    check_loops_were_whole();
}
