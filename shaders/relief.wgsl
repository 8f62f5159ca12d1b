// Normal maps. Twin of `src/trace/cpu/relief.rs`.

fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// The unit `normal` of a point on `surface`, tilted by its material's normal map.
fn tilted_normal(surface: Surface, normal: vec3f, st: vec2f) -> vec3f {
    let side = select(1.0, -1.0, surface.st_u.x * surface.st_v.y < surface.st_u.y * surface.st_v.x);
    let right = unit_or_zero((surface.edge_u * surface.st_v.y - surface.edge_v * surface.st_u.y) * side);
    let up = unit_or_zero((surface.edge_u * surface.st_v.x - surface.edge_v * surface.st_u.x) * side);

    let material = &materials[job.first_material + surface.material];
    let tilt = unpack4x8unorm(texel((*material).maps[NORMAL_MAP], st)).xyz * 2.0 - 1.0;
    let lean = (right * tilt.x + up * tilt.y) * (*material).normal_strength;
    return unit_or_zero(normal * (tilt.z - dot(normal, lean)) + lean);
}
