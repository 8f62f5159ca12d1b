//! Joins the WGSL files, under the constants that they share with the CPU.

use super::settings::Settings;
use crate::scene::{LightKind, Pixel, Style, Wrap};
use crate::trace::sampling::{self, flag};
use crate::trace::surface::PatchGrid;
use crate::trace::{bvh, material, patches, view};
use bytemuck::{Pod, Zeroable};

/// Bits that a shader sets when its picture cannot be trusted.
pub const STACK_OVERFLOW: u32 = 1;
pub const LOOP_CUT: u32 = 2;

const FILES: &str = concat!(
    include_str!("../../../shaders/bindings.wgsl"),
    include_str!("../../../shaders/texture.wgsl"),
    include_str!("../../../shaders/traverse.wgsl"),
    include_str!("../../../shaders/occlusion.wgsl"),
    include_str!("../../../shaders/relief.wgsl"),
    include_str!("../../../shaders/shade.wgsl"),
    include_str!("../../../shaders/resolve.wgsl"),
    include_str!("../../../shaders/tile.wgsl"),
);

/// The part of the work that one dispatch does.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Batch {
    pub first_group: u32,
    pub first_job: u32,
    pub end_job: u32,
    /// Hashing zero this many times gives `canary_hash`, unless the driver has cut loops short.
    pub canary_rounds: u32,
    pub canary_hash: u32,
}

/// What comes before the pixels in a dispatch's output.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct OutputHeader {
    pub faults: u32,
    /// How many workgroups ran to their end.
    pub finished: u32,
    pub rays: u32,
    pub nodes: u32,
    pub triangles: u32,
    pub deepest_stack: u32,
    pub padding: [u32; 2],
}

pub fn source(Settings { stack, counts_work, .. }: Settings) -> String {
    let whole = [
        ("HIT", flag::HIT),
        ("MASK", flag::MASK),
        ("VISIBLE_MASK", flag::VISIBLE_MASK),
        ("EDGE", flag::EDGE),
        ("DARK_EDGE", flag::DARK_EDGE),
        ("NO_BLEED", flag::NO_BLEED),
        ("CUT_OUT", flag::CUT_OUT),
        ("GHOST", flag::GHOST),
        ("NO_AO", flag::NO_AO),
        ("GREY", flag::GREY),
        ("TEXTURED", flag::TEXTURED),
        ("VERTEX_COLOURS", flag::VERTEX_COLOURS),
        ("VERTEX_ALPHA", flag::VERTEX_ALPHA),
        ("EMISSIVE", flag::EMISSIVE),
        ("UNLIT", flag::UNLIT),
        ("ONE_SIDED", flag::ONE_SIDED),
        ("BLENDED", flag::BLENDED),
        ("SHADOWLESS", flag::SHADOWLESS),
        ("TURNS", flag::TURNS),
        ("NORMAL_MAPPED", flag::NORMAL_MAPPED),
        ("MIXED", flag::MIXED),
        ("LAYER_SHIFT", flag::LAYER_SHIFT),
        ("SAMPLE_SHIFT", flag::SAMPLE_SHIFT),
        ("EDGE_QUORUM", sampling::EDGE_QUORUM),
        ("PIXEL_RAYS_LOG2", sampling::PIXEL_RAYS_LOG2),
        ("VARIANTS", sampling::VARIANTS),
        ("LEAF", bvh::LEAF),
        ("COUNT_BITS", bvh::COUNT_BITS),
        ("GRID_SIDE_BITS", PatchGrid::SIDE_BITS),
        ("WRAP_BITS", material::WRAP_BITS),
        ("DIFFUSE_MAP", material::DIFFUSE_MAP as u32),
        ("EMISSION_MAP", material::EMISSION_MAP as u32),
        ("NORMAL_MAP", material::NORMAL_MAP as u32),
        ("WRAP_CLAMP", Wrap::Clamp as u32),
        ("WRAP_MIRROR", Wrap::Mirror as u32),
        ("NO_SHADOW", view::NO_SHADOW),
        ("OWN_SHADOW", view::OWN_SHADOW),
        ("HEMI", LightKind::Hemi as u32),
        ("SPECULAR", LightKind::Specular as u32),
        ("SHADED", Style::Shaded as u32),
        ("SILHOUETTE", Style::Silhouette as u32),
        ("SMOOTH", Style::Smooth as u32),
        ("GEOMETRY", Style::Geometry as u32),
        ("FULL_COVERAGE", Pixel::FULL_COVERAGE),
        ("UNLIT_SHIFT", Pixel::UNLIT_SHIFT),
        ("UNLIT_CHANNEL_BITS", Pixel::UNLIT_CHANNEL_BITS),
        ("STACK_OVERFLOW", STACK_OVERFLOW),
        ("LOOP_CUT", LOOP_CUT),
        ("STACK", stack),
    ];
    let real = [
        ("EDGE_TOLERANCE", sampling::EDGE_TOLERANCE),
        ("DEPTH_TIE", sampling::DEPTH_TIE),
        ("BACK_FACE_BIAS", sampling::BACK_FACE_BIAS),
        ("FAINTEST_LIGHT", sampling::FAINTEST_LIGHT),
        ("ALPHA_TOLERANCE", sampling::ALPHA_TOLERANCE),
        ("SILHOUETTE_GREY", sampling::SILHOUETTE_GREY),
        ("DIM", sampling::DIM),
        ("DARK", sampling::DARK),
        ("LEVELS", patches::LEVELS),
    ];
    let whole = whole.map(|(name, value)| format!("const {name}: u32 = {value}u;\n"));
    let real = real.map(|(name, value)| format!("const {name}: f32 = {value:?};\n"));
    format!("const COUNTS_WORK = {counts_work};\n{}{}{FILES}", whole.concat(), real.concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::bvh::{BvhTriangle, Node};
    use crate::trace::gpu::jobs::Job;
    use crate::trace::material::{PackedMaterial, PackedTexture};
    use crate::trace::surface::Surface;
    use crate::trace::view::ViewLight;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn the_shader_is_valid_and_its_structs_lie_as_in_rust() {
        let text = source(Settings::NORMAL);
        let module =
            naga::front::wgsl::parse_str(&text).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
        if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module) {
            panic!("{}", error.emit_to_string(&text));
        }
        macro_rules! same_layout {
            ($($name:ident { $($field:ident)* })*) => {$(
                let (_, found) = module.types.iter().find(|(_, t)| t.name.as_deref() == Some(stringify!($name))).unwrap();
                let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("not a struct") };
                let wgsl: Vec<_> = members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
                assert_eq!(wgsl, [$((stringify!($field), std::mem::offset_of!($name, $field))),*]);
                assert_eq!(*span as usize, size_of::<$name>(), stringify!($name));
            )*};
        }
        same_layout! {
            Batch { first_group first_job end_job canary_rounds canary_hash }
            Job { axis_x origin_x axis_y origin_y axis_depth origin_depth left top groups_across first_group style
                first_light light_count first_node first_triangle first_surface first_material first_patch patch_count
                drawn lift unfocused focus first_colour flags }
            ViewLight { direction strength kind shadow padding }
            Node { centre reach links padding }
            BvhTriangle { facing offset edges moments slack sample }
            Surface { corner material edge_u first_patch edge_v grid facing apex normal s normal_u t normal_v flags st_u st_v }
            PackedMaterial { diffuse flags specular exponent ambient tag emission opacity maps cutoff normal_strength padding }
            PackedTexture { first_texel width height wrap }
            Pixel { colour info }
        }

        let (_, output) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some("Output")).unwrap();
        let naga::TypeInner::Struct { members, .. } = &output.inner else { panic!("not a struct") };
        let offsets: Vec<usize> = members.iter().map(|member| member.offset as usize).collect();
        let finished = std::mem::offset_of!(OutputHeader, finished);
        assert_eq!(offsets, [0, finished, std::mem::offset_of!(OutputHeader, rays), size_of::<OutputHeader>()]);
    }
}
