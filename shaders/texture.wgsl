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

fn texel(surface: Surface, u: f32, v: f32) -> u32 {
    let finish = finishes[job.first_finish + surface.material];
    let st = vec2f(surface.s, surface.t) + u * surface.st_u + v * surface.st_v;
    let index = wrapped(st.y, finish.wrap >> 8u, finish.height) * finish.width + wrapped(st.x, finish.wrap & 0xffu, finish.width);
    return texels[finish.first_texel + index];
}

fn channels(packed: u32) -> vec3f {
    let value = unpack4x8unorm(packed).rgb;
    return select(pow((value + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
}

fn surface_of(sample: u32) -> Surface {
    return surfaces[job.first_surface + (sample >> SAMPLE_SHIFT)];
}

fn is_hole(sample: u32, u: f32, v: f32) -> bool {
    return (sample & CUT_OUT) != 0u && (texel(surface_of(sample), u, v) & HOLE) != 0u;
}
