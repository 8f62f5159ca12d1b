//! A config's own `properties`, for what the game reads and x7gpu has no key for.

use crate::config::Properties;
use crate::plan::{Context, manifest, refuse_image_property};
use crate::product::Manifest;

/// The manifest, with the `given` properties merged over those that were `planned`. `image_properties` are those that
/// decide which images the game expects of the kind, where it paints them, or which of their indices it repaints.
pub fn scenery_manifest(
    context: &mut Context,
    planned: Properties,
    given: &Properties,
    image_properties: &[&str],
) -> Option<Manifest> {
    let mut properties = planned;
    for (name, value) in given {
        if image_properties.contains(&name.as_str()) {
            refuse_image_property(format!("properties.{name}"), context.problems);
        }
        properties.insert(name.clone(), value.clone());
    }
    manifest(context, properties, &[])
}
