// The colour of one sample. Twin of `shade.rs` and `interaction.rs` in `src/trace/cpu`.

// What a sample's triangle says of it.
struct Interaction {
    // With the normal after its map.
    point: Point,
    st: vec2f,
    vertex_colour: vec3f,
    material: u32,
}

// What its material says of it.
struct Reflectance {
    diffuse: vec3f,
    specular: vec3f,
    ambient: vec3f,
    emission: vec3f,
    exponent: f32,
}

struct Shaded {
    // Before occlusion.
    reflected: vec3f,
    emission: vec3f,
    unlit: vec3f,
}

fn towards_camera() -> vec3f {
    return -normalize(job.axis_depth);
}

// Whether a surface's normals lie on the other side of it from the camera, and have to be reversed.
fn is_turned(surface: Surface) -> bool {
    let sides = dot(surface.facing, towards_camera()) * dot(surface.facing, surface.normal);
    return (surface.flags & TURNS) != 0u && sides < 0.0;
}

fn seen_point(surface: Surface, hit: Hit) -> Point {
    var point = point_on(surface, hit.u, hit.v);
    if is_turned(surface) {
        point.normal = -point.normal;
    }
    return point;
}

fn shade(hit: Hit) -> Shaded {
    let found = interaction(hit);
    let reflects = reflectance(found);
    return Shaded(direct_light(found.point, reflects), reflects.emission, reflects.diffuse + reflects.emission);
}

fn interaction(hit: Hit) -> Interaction {
    let surface = surface_of(hit.sample);
    var colour = vec3f(1.0);
    if (surface.flags & VERTEX_COLOURS) != 0u {
        colour = vertex_colour(hit.sample, hit.u, hit.v);
    }
    let st = coordinates(surface, hit.u, hit.v);
    var point = seen_point(surface, hit);
    if (surface.flags & NORMAL_MAPPED) != 0u {
        point.normal = tilted_normal(surface, point.normal, st);
    }
    return Interaction(point, st, colour, surface.material);
}

fn reflectance(found: Interaction) -> Reflectance {
    let material = materials[job.first_material + found.material];
    var diffuse = material.diffuse;
    var emission = vec3f();
    if (material.flags & TEXTURED) != 0u {
        diffuse *= channels(texel(material.maps[DIFFUSE_MAP], found.st));
    }
    diffuse *= found.vertex_colour;
    if (material.flags & UNLIT) != 0u {
        emission = diffuse;
        diffuse = vec3f();
    } else if (material.flags & EMISSIVE) != 0u {
        emission = material.emission * channels(texel(material.maps[EMISSION_MAP], found.st));
    }
    if (material.flags & GREY) != 0u {
        diffuse = vec3f(largest(diffuse));
        emission = vec3f(largest(emission));
    }
    return Reflectance(diffuse, material.specular, material.ambient, emission, material.exponent);
}

// What one light adds where nothing shadows it. A highlight is Phong's.
fn light_amount(light: ViewLight, normal: vec3f, eye: vec3f, towards_eye: f32, exponent: f32) -> f32 {
    let cosine = dot(normal, light.direction);
    var amount = max(cosine, 0.0);
    if light.kind == SPECULAR {
        amount = pow(clamp(2.0 * cosine * towards_eye - dot(light.direction, eye), 1e-30, 1.0), exponent);
    } else if light.kind == HEMI {
        amount = cosine * 0.5 + 0.5;
    }
    return amount * light.strength;
}

// The colour under all the lights.
fn direct_light(point: Point, reflects: Reflectance) -> vec3f {
    let eye = towards_camera();
    let towards_eye = dot(point.normal, eye);
    var lit = 0.0;
    var highlight = 0.0;
    // Of the last light that has a shadow ray of its own.
    var traced = false;
    var shadowed = false;
    for (var i = 0u; i < job.light_count; i++) {
        let light = lights[job.first_light + i];
        let is_specular = light.kind == SPECULAR;
        var amount = light_amount(light, point.normal, eye, towards_eye, reflects.exponent);
        if light.shadow == OWN_SHADOW {
            traced = false;
            shadowed = false;
        }
        if light.shadow != NO_SHADOW {
            let shown = select(amount, amount * largest(reflects.specular), is_specular);
            if !traced && abs(shown) > FAINTEST_LIGHT {
                shadowed = occluded_from(point, light.direction);
                traced = true;
            }
            amount = select(amount, 0.0, shadowed);
        }
        if is_specular {
            highlight += amount;
        } else {
            lit += amount;
        }
    }
    return reflects.diffuse * lit + reflects.specular * highlight + reflects.ambient;
}

// What occlusion leaves of a sample of one of the workgroup's pixels.
fn unoccluded(hit: Hit, pixel: u32, lane: u32, seed: u32) -> f32 {
    let surface = surface_of(hit.sample);
    if (surface.flags & NO_AO) != 0u {
        return 1.0;
    }
    // Here all patches are baked before any is seen, and so only those of the fronts.
    if job.patch_count != 0u && !is_turned(surface) {
        return baked(surface, hit.u, hit.v);
    }
    return unoccluded_share(seen_point(surface, hit), lane, pixel_rays_log2(brightness(pixel)), seed);
}

// The occlusion rays from each sample, as a power of two.
fn pixel_rays_log2(brightness: f32) -> u32 {
    return PIXEL_RAYS_LOG2 - u32(brightness < DIM) - u32(brightness < DARK);
}

// The sample's normal on screen (x, y), and its depth.
fn geometry(hit: Hit) -> vec3f {
    let normal = point_on(surface_of(hit.sample), hit.u, hit.v).normal;
    let view = jobs[job_index];
    return vec3f(dot(normal, normalize(view.axis_x)), dot(normal, normalize(view.axis_y)), hit.depth + view.origin_depth);
}
