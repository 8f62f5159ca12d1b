// The buffers. A test compares each struct's offsets with its Rust namesake's.
// Constants in capitals that no shader declares come from Rust: see `src/trace/gpu/shader.rs`.

// The part of the work that one dispatch does.
struct Batch {
    first_group: u32,
    first_job: u32,
    end_job: u32,
    // Hashing zero this many times gives `canary_hash`, unless the driver has cut loops short.
    canary_rounds: u32,
    canary_hash: u32,
}

// A view to draw or a scene to bake, and where that scene's arrays start.
struct Job {
    axis_x: vec3f,
    origin_x: f32,
    axis_y: vec3f,
    origin_y: f32,
    axis_depth: vec3f,
    origin_depth: f32,
    left: i32,
    top: i32,
    groups_across: u32,
    first_group: u32,
    style: u32,
    first_light: u32,
    light_count: u32,
    first_node: u32,
    first_triangle: u32,
    first_surface: u32,
    first_material: u32,
    first_patch: u32,
    patch_count: u32,
    drawn: u32,
    lift: f32,
    unfocused: u32,
    focus: vec2u,
    first_colour: u32,
    flags: u32,
}

struct ViewLight {
    direction: vec3f,
    strength: f32,
    kind: u32,
    shadow: u32,
    padding: vec2u,
}

struct Node {
    centre: array<vec4f, 3>,
    reach: array<vec4f, 3>,
    links: vec4u,
    padding: vec4u,
}

struct BvhTriangle {
    facing: vec3f,
    offset: f32,
    edges: array<f32, 9>,
    moments: array<f32, 9>,
    slack: f32,
    sample: u32,
}

struct Surface {
    corner: vec3f,
    material: u32,
    edge_u: vec3f,
    first_patch: u32,
    edge_v: vec3f,
    grid: u32,
    facing: vec3f,
    apex: f32,
    normal: vec3f,
    s: f32,
    normal_u: vec3f,
    t: f32,
    normal_v: vec3f,
    flags: u32,
    st_u: vec2f,
    st_v: vec2f,
}

struct PackedTexture {
    first_texel: u32,
    width: u32,
    height: u32,
    wrap: u32,
}

struct PackedMaterial {
    diffuse: vec3f,
    flags: u32,
    specular: vec3f,
    exponent: f32,
    ambient: vec3f,
    tag: u32,
    emission: vec3f,
    opacity: f32,
    maps: array<PackedTexture, 3>,
    cutoff: f32,
    normal_strength: f32,
    padding: array<u32, 2>,
}

struct Pixel {
    colour: vec3f,
    info: u32,
}

struct Output {
    faults: atomic<u32>,
    // How many workgroups have run to their end.
    finished: atomic<u32>,
    // Only if COUNTS_WORK: rays, nodes and triangles visited, and the deepest stack.
    work: array<atomic<u32>, 4>,
    // Sixteen to a workgroup.
    pixels: array<Pixel>,
}

@group(0) @binding(0) var<storage> jobs: array<Job>;
@group(0) @binding(1) var<storage> lights: array<ViewLight>;
@group(0) @binding(2) var<storage> nodes: array<Node>;
@group(0) @binding(3) var<storage> triangles: array<BvhTriangle>;
@group(0) @binding(4) var<storage> surfaces: array<Surface>;
@group(0) @binding(5) var<storage> materials: array<PackedMaterial>;
@group(0) @binding(6) var<storage> texels: array<u32>;
@group(0) @binding(7) var<storage> fans: array<f32>;
@group(0) @binding(8) var<storage, read_write> patches: array<u32>;
@group(0) @binding(9) var<storage, read_write> output: Output;
@group(0) @binding(10) var<uniform> batch: Batch;

// This workgroup's job. What is needed only first and last is read through its index, and so holds no register between.
var<private> job: Job;
var<private> job_index: u32;
// Which of a pixel's sixteen samples, or of a patch's points, this invocation has.
var<private> own_lane: u32;

// Sets `job`, and returns the workgroup's number within it.
fn start_job(workgroup: u32) -> u32 {
    let group = batch.first_group + workgroup;
    var low = batch.first_job;
    var high = batch.end_job;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if jobs[middle].first_group <= group {
            low = middle;
        } else {
            high = middle;
        }
    }
    job = jobs[low];
    job_index = low;
    return group - job.first_group;
}

fn surface_of(sample: u32) -> Surface {
    return surfaces[job.first_surface + (sample >> SAMPLE_SHIFT)];
}

// For a flag that samples do not carry. A scene that has none of it reads nothing.
fn has_flag(sample: u32, flag: u32) -> bool {
    return (job.flags & flag) != 0u && (surfaces[job.first_surface + (sample >> SAMPLE_SHIFT)].flags & flag) != 0u;
}

fn largest(values: vec3f) -> f32 {
    return max(values.x, max(values.y, values.z));
}

// Twin of `hash` in `src/trace/sampling.rs`.
fn hash(seed: u32) -> u32 {
    var x = (seed ^ (seed >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// Every invocation ends with this, which proves to the host that its workgroup's results are whole.
fn finish_workgroup(thread: u32) {
    // Some drivers stop iterating after a fixed number of steps, and say nothing. This loop comes last.
    var x = 0u;
    for (var i = 0u; i < batch.canary_rounds; i++) {
        x = hash(x + 1u);
    }
    if x != batch.canary_hash {
        atomicOr(&output.faults, LOOP_CUT);
    }
    storageBarrier();
    if thread == 0u {
        atomicAdd(&output.finished, 1u);
    }
}
