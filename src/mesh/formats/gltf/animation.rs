//! A glTF file's animations.

use super::accessor::read_vectors;
use super::damage::{damaged, item, valid};
use super::document::Document;
use super::hierarchy::Hierarchy;
use super::normalise::NO_NODE;
use crate::error::Problem;
use crate::limits;
use crate::mesh::rig::{Animation, Channel, Interpolation, Property};
use glam::{Vec3, Vec4};
use gltf::json::{self, Root, animation};

/// Channels may share an accessor, so a small file can ask for any number of keys.
pub fn check_key_count(root: &Root) -> Result<(), Problem> {
    let mut keys = 0u64;
    for animation in &root.animations {
        for channel in &animation.channels {
            let sampler = item(&animation.samplers, channel.sampler)?;
            keys = keys.saturating_add(item(&root.accessors, sampler.output)?.count.0);
        }
    }
    if keys > limits::KEYS {
        let cause = format!("its animations have more than {} keys", limits::KEYS);
        return Err(Problem::error(cause).with_fix("export fewer animations"));
    }
    Ok(())
}

/// One with no name is called by its number.
pub fn read_animations(document: &Document, hierarchy: &Hierarchy) -> Result<Vec<Animation>, Problem> {
    let mut animations = Vec::new();
    for (index, source) in document.root.animations.iter().enumerate() {
        let name = source.name.clone().unwrap_or_else(|| index.to_string());
        animations.push(read_animation(document, hierarchy, source, name)?);
    }
    Ok(animations)
}

fn read_animation(
    document: &Document,
    hierarchy: &Hierarchy,
    source: &json::Animation,
    name: String,
) -> Result<Animation, Problem> {
    let mut channels = Vec::new();
    let mut drives_more = false;
    for animation::Channel { sampler, target, .. } in &source.channels {
        if target.node.value() == NO_NODE {
            drives_more = true;
            continue;
        }
        let sampler = item(&source.samplers, *sampler)?;
        let property = match valid(&target.path, "an animation's `target.path`")? {
            animation::Property::Translation => Property::Translation,
            animation::Property::Rotation => Property::Rotation,
            animation::Property::Scale => Property::Scale,
            animation::Property::MorphTargetWeights => {
                drives_more = true;
                continue;
            }
        };
        let values = read_values(document, sampler, property)?;
        let interpolation = interpolation(sampler)?;
        let times = read_vectors::<1>(document, sampler.input)?.into_flattened();
        if times.is_empty() || !times.is_sorted() || values.len() != interpolation.values_per_key() * times.len() {
            return Err(damaged(format!("the keys of animation `{name:.40}` do not match their times")));
        }
        channels.push(Channel {
            node: hierarchy.rig_index(target.node)?,
            property,
            interpolation,
            times: times.into(),
            values: values.into(),
        });
    }
    Ok(Animation { name, channels, drives_more, usual_part: None })
}

fn read_values(document: &Document, sampler: &animation::Sampler, property: Property) -> Result<Vec<Vec4>, Problem> {
    if property == Property::Rotation {
        return Ok(read_vectors::<4>(document, sampler.output)?.into_iter().map(Vec4::from).collect());
    }
    Ok(read_vectors::<3>(document, sampler.output)?.into_iter().map(|value| Vec3::from(value).extend(0.0)).collect())
}

fn interpolation(sampler: &animation::Sampler) -> Result<Interpolation, Problem> {
    Ok(match valid(&sampler.interpolation, "an animation's `interpolation`")? {
        animation::Interpolation::Step => Interpolation::Step,
        animation::Interpolation::Linear => Interpolation::Linear,
        animation::Interpolation::CubicSpline => Interpolation::Cubic,
    })
}
