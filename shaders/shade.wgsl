// The colour of one sample. Twin of `src/trace/cpu/shade.rs`.

// Before occlusion.
fn shade(hit: Hit) -> vec3f {
    let surface = surface_of(hit.sample);
    let point = point_on(surface, hit.u, hit.v);
    let finish = finishes[job.first_finish + surface.material];
    var diffuse = finish.diffuse;
    if (finish.flags & TEXTURED) != 0u {
        diffuse *= channels(texel(surface, hit.u, hit.v));
    }
    if (finish.flags & GREY) != 0u {
        diffuse = vec3f(max(diffuse.x, max(diffuse.y, diffuse.z)));
    }

    var lit = 0.0;
    var highlight = 0.0;
    var traced = false;
    var shadowed = false;
    let eye = -normalize(job.axis_depth);
    let towards_eye = dot(point.normal, eye);
    for (var i = 0u; i < job.lamp_count; i++) {
        let lamp = lamps[job.first_lamp + i];
        let cosine = dot(point.normal, lamp.direction);
        let is_specular = lamp.kind == SPECULAR;
        var amount = max(cosine, 0.0);
        if is_specular {
            amount = pow(clamp(2.0 * cosine * towards_eye - dot(lamp.direction, eye), 1e-30, 1.0), finish.exponent);
        } else if lamp.kind == HEMI {
            amount = cosine * 0.5 + 0.5;
        }
        amount *= lamp.strength;
        let shown = select(amount, amount * max(finish.specular.x, max(finish.specular.y, finish.specular.z)), is_specular);
        if lamp.shadow != NO_SHADOW {
            if lamp.shadow == OWN_SHADOW {
                traced = false;
                shadowed = false;
            }
            if !traced && abs(shown) > FAINTEST_LIGHT {
                shadowed = blocked(point, lamp.direction);
                traced = true;
            }
            amount = select(amount, 0.0, shadowed);
        }
        if is_specular { highlight += amount; } else { lit += amount; }
    }
    return diffuse * lit + finish.specular * highlight + finish.ambient;
}

// What occlusion leaves of it, in a pixel whose samples have this mean `brightness`.
fn unoccluded(hit: Hit, lane: u32, seed: u32, brightness: f32) -> f32 {
    let surface = surface_of(hit.sample);
    if (surface.flags & NO_AO) != 0u {
        return 1.0;
    }
    if job.patch_count != 0u {
        return baked(surface, hit.u, hit.v);
    }
    let fewer = u32(brightness < DIM) + u32(brightness < DARK);
    return open_share(point_on(surface, hit.u, hit.v), lane, PIXEL_RAYS_LOG2 - fewer, seed);
}

// The sample's normal on screen (x, y), and its depth.
fn geometry(hit: Hit) -> vec3f {
    let normal = point_on(surface_of(hit.sample), hit.u, hit.v).normal;
    return vec3f(dot(normal, normalize(job.axis_x)), dot(normal, normalize(job.axis_y)), hit.depth + job.origin_depth);
}
