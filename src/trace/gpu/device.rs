//! An open device, with the shaders compiled for it.

use super::adapter::unavailable;
use super::pacing::Pacer;
use super::settings::Settings;
use super::shader;
use crate::error::{Error, Result};
use crate::trace::sampling::FANS;
use std::sync::{Arc, Mutex, OnceLock};
use wgpu::util::DeviceExt;
use wgpu::{Buffer, BufferUsages};

/// The bindings of `shaders/bindings.wgsl` are these, then those that are written, then one uniform.
const READ_ONLY_BUFFERS: u32 = 8;
const STORAGE_BUFFERS: u32 = READ_ONLY_BUFFERS + 2;
/// A binding must hold at least one element, and none is larger than this.
const LEAST_BUFFER: [u8; 128] = [0; 128];

pub fn failed(cause: impl Into<String>) -> Error {
    Error::Backend { backend: "gpu", cause: cause.into() }
}

/// One of the shaders' entry points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    Bake,
    Draw,
}

/// What the device has done so far. All but `bakes` is counted only under [`Settings::counts_work`].
#[derive(Debug, Clone, Copy, Default)]
pub struct WorkDone {
    /// Workgroups.
    pub bakes: u64,
    pub rays: u64,
    pub nodes: u64,
    pub triangles: u64,
    pub deepest_stack: u32,
}

pub struct Device {
    pub handle: wgpu::Device,
    pub queue: wgpu::Queue,
    pub layout: wgpu::BindGroupLayout,
    pub fans: Buffer,
    pub info: wgpu::AdapterInfo,
    pub settings: Settings,
    pub pacer: Pacer,
    pub work: Mutex<WorkDone>,
    /// The first thing that went wrong with it. It is not used again after that.
    failure: Arc<OnceLock<String>>,
    module: wgpu::ShaderModule,
    /// By kernel; each is compiled when first needed.
    pipelines: [OnceLock<wgpu::ComputePipeline>; 2],
}

impl Device {
    pub fn open(adapter: &wgpu::Adapter, settings: Settings) -> Result<Self> {
        let info = adapter.get_info();
        let required_limits = adapter.limits();
        if required_limits.max_storage_buffers_per_shader_stage < STORAGE_BUFFERS {
            return Err(unavailable(format!("{} binds fewer than {STORAGE_BUFFERS} storage buffers", info.name)));
        }
        let request = wgpu::DeviceDescriptor {
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (handle, queue) = pollster::block_on(adapter.request_device(&request))
            .map_err(|_| unavailable(format!("the driver would not open {}; update it", info.name)))?;
        let failure = watch_for_failure(&handle);

        let source = wgpu::ShaderSource::Wgsl(shader::source(settings).into());
        Ok(Self {
            layout: binding_layout(&handle),
            module: handle.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            fans: upload(&handle, bytemuck::cast_slice(&FANS), BufferUsages::STORAGE),
            pipelines: Default::default(),
            pacer: Pacer::default(),
            work: Mutex::default(),
            handle,
            queue,
            info,
            settings,
            failure,
        })
    }

    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }

    /// The most bytes in one buffer of scenes.
    pub fn largest_buffer(&self) -> u64 {
        let limits = self.handle.limits();
        limits.max_buffer_size.min(limits.max_storage_buffer_binding_size).min(self.settings.largest_buffer)
    }

    pub fn upload<T: bytemuck::Pod>(&self, items: &[T], usage: BufferUsages) -> Buffer {
        upload(&self.handle, bytemuck::cast_slice(items), usage)
    }

    pub fn zeroed_buffer(&self, bytes: usize, usage: BufferUsages) -> Buffer {
        let size = bytes.max(LEAST_BUFFER.len()) as u64;
        self.handle.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub fn pipeline(&self, kernel: Kernel) -> &wgpu::ComputePipeline {
        self.pipelines[kernel as usize].get_or_init(|| {
            let layout = wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&self.layout)],
                immediate_size: 0,
            };
            self.handle.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.handle.create_pipeline_layout(&layout)),
                module: &self.module,
                entry_point: Some(match kernel {
                    Kernel::Bake => "bake",
                    Kernel::Draw => "draw",
                }),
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

/// Without these handlers, wgpu would panic.
fn watch_for_failure(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let failure = Arc::new(OnceLock::new());
    let on_error = failure.clone();
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
        on_error.get_or_init(|| match error {
            wgpu::Error::OutOfMemory { .. } => "the device ran out of memory".into(),
            other => format!("the driver refused the work; please report that, with these details:\n{other}"),
        });
    }));
    let on_loss = failure.clone();
    device.set_device_lost_callback(move |_, _| {
        on_loss.get_or_init(|| "the device was reset, or went away".into());
    });
    failure
}

fn binding_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding: u32| {
        let buffer_type = match binding {
            STORAGE_BUFFERS => wgpu::BufferBindingType::Uniform,
            _ => wgpu::BufferBindingType::Storage { read_only: binding < READ_ONLY_BUFFERS },
        };
        let ty = wgpu::BindingType::Buffer { ty: buffer_type, has_dynamic_offset: false, min_binding_size: None };
        wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    };
    let entries: Vec<_> = (0..=STORAGE_BUFFERS).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn upload(device: &wgpu::Device, bytes: &[u8], usage: BufferUsages) -> Buffer {
    let contents = if bytes.is_empty() { &LEAST_BUFFER } else { bytes };
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}
