// Colour and alpha that vary over a triangle: from the nearest texel, and from its corners.
// Twin of `src/trace/cpu/texture.rs`.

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

// It is white and opaque if the material has no such map.
fn texel(map: PackedTexture, st: vec2f) -> u32 {
    if map.width == 0u {
        return 0xffffffffu;
    }
    let column = wrapped(st.x, map.wrap % (1u << WRAP_BITS), map.width);
    let row = wrapped(st.y, map.wrap >> WRAP_BITS, map.height);
    return texels[map.first_texel + row * map.width + column];
}

// In linear light.
fn channels(packed: u32) -> vec3f {
    let value = unpack4x8unorm(packed).rgb;
    return select(pow((value + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
}

fn corner_colours(sample: u32) -> vec3u {
    let first = job.first_colour + 3u * (sample >> SAMPLE_SHIFT);
    return vec3u(texels[first], texels[first + 1u], texels[first + 2u]);
}

// The blend of a triangle's corner colours, in linear light.
fn vertex_colour(sample: u32, u: f32, v: f32) -> vec3f {
    let corners = corner_colours(sample);
    return (1.0 - u - v) * channels(corners.x) + u * channels(corners.y) + v * channels(corners.z);
}

fn alpha(sample: u32, surface: Surface, u: f32, v: f32) -> f32 {
    let material = &materials[job.first_material + surface.material];
    var found = unpack4x8unorm(texel((*material).maps[DIFFUSE_MAP], coordinates(surface, u, v))).a * (*material).opacity;
    if (surface.flags & VERTEX_ALPHA) != 0u {
        found *= dot(vec3f(1.0 - u - v, u, v), vec3f(corner_colours(sample) >> vec3u(24u))) / 255.0;
    }
    return found;
}

// Twin of `blend_threshold` in `src/trace/sampling.rs`.
fn blend_threshold(layer: u32, lane: u32) -> f32 {
    var rank = layer >> 4u;
    var factor = layer % 16u;
    for (var bit = 0u; bit < 4u; bit++) {
        rank ^= factor * ((lane >> bit) & 1u);
        factor = (factor << 1u) ^ ((factor >> 3u) * 19u);
    }
    return (f32(rank) + 0.5) / 16.0;
}

// Whether the camera sees through a triangle.
fn is_hole(sample: u32, u: f32, v: f32) -> bool {
    if (sample & CUT_OUT) == 0u {
        return false;
    }
    let surface = surface_of(sample);
    var threshold = materials[job.first_material + surface.material].cutoff - ALPHA_TOLERANCE;
    if (surface.flags & BLENDED) != 0u {
        threshold = blend_threshold(surface.flags >> LAYER_SHIFT, own_lane);
    }
    return alpha(sample, surface, u, v) < threshold;
}

// The same for a shadow or occlusion ray.
fn lets_light_through(sample: u32, u: f32, v: f32) -> bool {
    return has_flag(sample, SHADOWLESS) || is_hole(sample, u, v);
}
