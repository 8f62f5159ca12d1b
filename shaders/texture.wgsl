// Nearest-texel look-ups. Twin of `src/trace/cpu/texture.rs`.

fn wrapped(coordinate: f32, wrap: u32, size: u32) -> u32 {
    var inside = fract(coordinate);
    if wrap == WRAP_CLAMP {
        inside = coordinate;
    } else if wrap == WRAP_MIRROR {
        inside = abs(coordinate - round(coordinate * 0.5) * 2.0);
    }
    return u32(clamp(inside * f32(size), 0.0, f32(size) - 1.0));
}

// The texture coordinates at barycentrics `u`, `v`.
fn coordinates(surface: Surface, u: f32, v: f32) -> vec2f {
    return vec2f(surface.s, surface.t) + u * surface.st_u + v * surface.st_v;
}

fn texel(material: PackedMaterial, st: vec2f) -> u32 {
    let column = wrapped(st.x, material.wrap % (1u << WRAP_BITS), material.width);
    let row = wrapped(st.y, material.wrap >> WRAP_BITS, material.height);
    return texels[material.first_texel + row * material.width + column];
}

// In linear light.
fn channels(packed: u32) -> vec3f {
    let value = unpack4x8unorm(packed).rgb;
    return select(pow((value + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
}

fn is_hole(sample: u32, u: f32, v: f32) -> bool {
    if (sample & CUT_OUT) == 0u {
        return false;
    }
    let surface = surface_of(sample);
    return (texel(materials[job.first_material + surface.material], coordinates(surface, u, v)) & HOLE) != 0u;
}
