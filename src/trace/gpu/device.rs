//! Opens a device and compiles the shaders for it.

use super::shader::{self, Settings};
use crate::error::{Error, Result};
use crate::trace::sampling::FANS;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};
use wgpu::util::DeviceExt;

const READ_ONLY_BUFFERS: u32 = 8;
const STORAGE_BUFFERS: u32 = READ_ONLY_BUFFERS + 2;

pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) fans: wgpu::Buffer,
    /// The first thing that went wrong with the device. It is not used again after that.
    pub(super) failure: Arc<OnceLock<String>>,
    /// Rays, nodes and triangles visited, and the deepest stack, if the shaders count them.
    pub work: [AtomicU64; 4],
    info: wgpu::AdapterInfo,
    module: wgpu::ShaderModule,
    /// For drawing and for baking; each is compiled when first needed.
    pipelines: [OnceLock<wgpu::ComputePipeline>; 2],
}

impl Gpu {
    /// Takes the fastest device. A software one is good for checking the shaders, but slower than the CPU backends.
    pub fn open(accept_software: bool) -> Result<Self> {
        Self::with(accept_software, Settings::NORMAL)
    }

    pub(in crate::trace) fn with(accept_software: bool, settings: Settings) -> Result<Self> {
        let unavailable = |cause: String| Error::Unavailable { backend: "gpu", cause };
        let descriptor = wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(|_| {
            unavailable("no Vulkan, Metal or DirectX 12 device was found; install your GPU's driver, or mesa-vulkan-drivers for a software device".into())
        })?;
        let info = adapter.get_info();
        if info.device_type == wgpu::DeviceType::Cpu && !accept_software {
            return Err(unavailable(format!("{} is a software device", info.name)));
        }
        let required_limits = adapter.limits();
        if required_limits.max_storage_buffers_per_shader_stage < STORAGE_BUFFERS {
            return Err(unavailable(format!("{} binds fewer than {STORAGE_BUFFERS} storage buffers", info.name)));
        }
        let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&request)).map_err(|error| unavailable(error.to_string()))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(format!("the device was lost: {message}"))));

        let entry = |binding| {
            let storage = wgpu::BufferBindingType::Storage { read_only: binding < READ_ONLY_BUFFERS };
            let ty = if binding < STORAGE_BUFFERS { storage } else { wgpu::BufferBindingType::Uniform };
            let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
        };
        let entries: Vec<_> = (0..=STORAGE_BUFFERS).map(entry).collect();
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let source = wgpu::ShaderSource::Wgsl(shader::source(settings).into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let fans = upload(&device, bytemuck::cast_slice(&FANS), wgpu::BufferUsages::STORAGE);
        Ok(Self {
            device,
            queue,
            layout,
            fans,
            failure,
            work: Default::default(),
            info,
            module,
            pipelines: Default::default(),
        })
    }

    #[cfg(test)]
    pub fn destroy(&self) {
        self.device.destroy();
    }

    pub fn describe(&self) -> String {
        let software = if self.info.device_type == wgpu::DeviceType::Cpu { ", software" } else { "" };
        format!("{}, {}{software}", self.info.name, self.info.backend)
    }

    pub fn pipeline(&self, bakes: bool) -> &wgpu::ComputePipeline {
        self.pipelines[usize::from(bakes)].get_or_init(|| {
            let layout = wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&self.layout)],
                immediate_size: 0,
            };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                module: &self.module,
                entry_point: Some(if bakes { "bake" } else { "draw" }),
                // The shaders write their workgroup memory before they read it.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        })
    }
}

pub(super) fn upload(device: &wgpu::Device, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    // A binding must hold at least one element.
    let contents = if bytes.is_empty() { &[0; 128] } else { bytes };
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}
