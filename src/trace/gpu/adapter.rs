//! Finds the GPU to use.

use crate::error::{Error, Result};
use wgpu::{Adapter, AdapterInfo, Backends, DeviceType};

pub fn unavailable(cause: impl Into<String>) -> Error {
    Error::Unavailable { backend: "gpu", cause: cause.into() }
}

/// The fastest that there is, even a software one: that is good for checking the shaders.
///
/// DirectX comes after a Vulkan GPU, since its usual shader compiler takes several seconds on every run.
pub fn any() -> Result<Adapter> {
    let preferred = fastest(Backends::VULKAN | Backends::METAL);
    let adapter = match preferred {
        Some(adapter) if adapter.get_info().device_type != DeviceType::Cpu => Some(adapter),
        software => fastest(Backends::DX12).or(software),
    };
    adapter.ok_or_else(|| {
        unavailable(
            "no Vulkan, Metal or DirectX 12 device was found; install your GPU's driver, or mesa-vulkan-drivers for \
             a software device",
        )
    })
}

/// One that can be expected to beat the CPU, and starts quickly.
pub fn fast() -> Result<Adapter> {
    let adapter = fastest(Backends::VULKAN | Backends::METAL).filter(|adapter| is_fast(&adapter.get_info()));
    adapter.ok_or_else(|| unavailable("there is no discrete or Apple GPU"))
}

/// Other integrated GPUs are slower than the cores beside them.
fn is_fast(info: &AdapterInfo) -> bool {
    info.device_type == DeviceType::DiscreteGpu
        || info.backend == wgpu::Backend::Metal && info.name.starts_with("Apple")
}

fn fastest(backends: Backends) -> Option<Adapter> {
    let plain = wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    // `WGPU_BACKEND` may narrow the choice.
    let mut descriptor = plain.with_env();
    descriptor.backends &= backends;
    let wanted =
        wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..Default::default() };
    pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&wanted)).ok()
}
