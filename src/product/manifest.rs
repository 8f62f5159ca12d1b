//! A game object's `object.json`.

use super::Entry;
use crate::config::Properties;
use indexmap::IndexMap;
use serde::Serialize;
use std::sync::Arc;

/// Adds the properties that depend on the finished images.
type Measure = Arc<dyn Fn(&mut Properties, &[Entry]) + Send + Sync>;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Manifest {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original_id: Option<String>,
    pub version: String,
    pub authors: Vec<String>,
    pub object_type: &'static str,
    pub properties: Properties,
    /// By key, then by locale.
    pub strings: IndexMap<&'static str, IndexMap<String, String>>,
    #[serde(skip)]
    pub measure: Option<Measure>,
}

impl Manifest {
    /// Has `measure` add to the properties once the images are finished.
    pub fn measuring(self, measure: impl Fn(&mut Properties, &[Entry]) + Send + Sync + 'static) -> Self {
        Self { measure: Some(Arc::new(measure)), ..self }
    }

    /// The file, for an object whose `images.dat` holds `entries`.
    pub fn to_json(&self, entries: &[Entry]) -> Vec<u8> {
        #[derive(Serialize)]
        struct WithImages {
            #[serde(flatten)]
            manifest: Manifest,
            images: [String; 1],
        }
        let mut manifest = self.clone();
        if let Some(measure) = &self.measure {
            measure(&mut manifest.properties, entries);
        }
        let images = [format!("$LGX:images.dat[0..{}]", entries.len().saturating_sub(1))];
        serde_json::to_vec_pretty(&WithImages { manifest, images }).expect("plain data serializes")
    }
}
