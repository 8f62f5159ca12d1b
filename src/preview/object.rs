//! An object's real sprites, and how the game puts them together.

use crate::error::{Problem, Result};
use crate::kinds::Kind;
use crate::palette::{Colour, Palette};
use crate::picture::Bitmap;
use crate::pipeline::{Config, Plan, Renderer};
use crate::plan::Layout;
use crate::product::Images;
use crate::progress::Progress;
use std::path::PathBuf;

/// For remap regions that the config gives no colour.
const USUAL_COLOURS: [&str; 3] = ["bright_red", "dark_blue", "yellow"];
/// The shirts of the pairs of guests, in turn.
pub const SHIRTS: [[&str; 2]; 4] = [
    ["light_blue", "bright_yellow"],
    ["bright_green", "white"],
    ["light_orange", "bright_purple"],
    ["bright_pink", "aquamarine"],
];
/// How much of glass's colour is its own, and which shade of the first colour that is.
pub const GLASS_OPACITY: f32 = 0.45;
pub const GLASS_SHADE: usize = 6;

pub struct Preview {
    pub title: String,
    pub id: String,
    pub kind: Kind,
    pub layout: Layout,
    pub images: Vec<Bitmap>,
    pub palette: Palette,
    pub colours: [Colour; 3],
    /// Only the images that are on screen have been rendered.
    pub is_partial: bool,
    pub warnings: Vec<Problem>,
    /// The config, and every file that it names.
    pub inputs: Vec<PathBuf>,
}

impl Preview {
    pub fn render(renderer: &Renderer, config: &Config, plan: &Plan) -> Result<Self> {
        let rendered = renderer.render(plan, &Progress::new())?;
        let images = match rendered.images() {
            Images::Sprites(entries) => entries.iter().map(|entry| Bitmap::from(&entry.sprite)).collect(),
            Images::Atlas(atlas) => atlas.frames.iter().map(|frame| frame.colour.clone()).collect(),
            Images::Pictures(pictures) => pictures.iter().map(|named| Bitmap::from(&named.picture)).collect(),
        };
        let name = config.settings().keys.name.as_ref().and_then(|name| name.by_locale().into_values().next());
        let colour = |region: usize| {
            let usual = Colour::named(USUAL_COLOURS[region]).expect("the game has the usual colours");
            plan.content.presentation.colours[region].unwrap_or(usual)
        };
        Ok(Self {
            title: name.unwrap_or(config.id().into()),
            id: config.id().into(),
            kind: config.kind(),
            layout: plan.layout(Some(rendered.images())).unwrap_or_default(),
            images,
            palette: plan.content.palette.clone(),
            colours: std::array::from_fn(colour),
            is_partial: false,
            warnings: rendered.warnings().into(),
            inputs: plan.inputs(),
        })
    }

    /// Renders only what is on screen with these `choices` of its controls, or else with the first ones. `None` for a
    /// kind that cannot tell what that is.
    pub fn render_on_screen(
        renderer: &Renderer,
        config: &Config,
        plan: &Plan,
        choices: Option<Vec<usize>>,
    ) -> Result<Option<Self>> {
        let Some(layout) = plan.layout(None) else { return Ok(None) };
        let choices = choices.filter(|choices| layout.accepts(choices)).unwrap_or_else(|| layout.initial());
        let on_screen = plan.only(layout.draws(&choices).iter().map(|(draw, _)| draw.image));
        Ok(Some(Self { is_partial: true, ..Self::render(renderer, config, &on_screen)? }))
    }
}
