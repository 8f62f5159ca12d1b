//! Finds Embree at run time, so that building x7gpu needs nothing native.

use crate::error::{Error, Result};
use libloading::Library;
use std::ffi::{c_char, c_void};
use std::path::PathBuf;

/// Names the library to load, in place of the search.
const OVERRIDE: &str = "X7GPU_EMBREE";
/// Properties of a device.
const VERSION: u32 = 0;
const FILTERS_SUPPORTED: u32 = 66;
/// What a major version adds to `VERSION`.
const MAJOR: isize = 10_000;
/// Version 4's flag for rays that are parallel and close together.
const COHERENT: u32 = 1 << 16;

/// A device, scene or geometry.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Handle(*mut c_void);

// SAFETY: Embree's devices and committed scenes may be used from any thread.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

/// `RTCRay16`, followed by its validity mask.
#[repr(C, align(64))]
pub struct Packet {
    pub origin: [[f32; 16]; 3],
    pub near: [f32; 16],
    pub direction: [[f32; 16]; 3],
    pub time: [f32; 16],
    pub far: [f32; 16],
    pub mask: [u32; 16],
    pub id: [u32; 16],
    pub flags: [u32; 16],
    pub valid: [i32; 16],
}

/// `RTCFilterFunctionNArguments`.
#[repr(C)]
pub struct FilterArguments {
    pub valid: *mut i32,
    pub user: *const c_void,
    pub context: *const c_void,
    pub rays: *const f32,
    pub hits: *const f32,
    pub width: u32,
}

/// Version 3's `RTCIntersectContext`, with room for any depth of instancing.
#[repr(C)]
struct Context3 {
    flags: u32,
    filter: usize,
    instances: [u32; 16],
}

/// Version 4's `RTCOccludedArguments`.
#[repr(C)]
struct Arguments4 {
    flags: u32,
    features: u32,
    context_filter_and_callback: [usize; 3],
    spare: [usize; 2],
}

macro_rules! api {
    ($($field:ident = $symbol:literal ($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $(pub $field: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Api {
            /// # Safety
            /// `library` must be Embree 3 or 4, and outlive the result.
            unsafe fn find(library: &Library) -> Result<Self, libloading::Error> {
                // SAFETY: these are the signatures of both versions.
                unsafe { Ok(Self { $($field: *library.get($symbol.as_bytes())?,)* }) }
            }
        }
    };
}

api! {
    new_device = "rtcNewDevice"(*const c_char) -> Handle;
    get_device_property = "rtcGetDeviceProperty"(Handle, u32) -> isize;
    get_device_error = "rtcGetDeviceError"(Handle) -> u32;
    new_scene = "rtcNewScene"(Handle) -> Handle;
    set_scene_build_quality = "rtcSetSceneBuildQuality"(Handle, u32);
    commit_scene = "rtcCommitScene"(Handle);
    release_scene = "rtcReleaseScene"(Handle);
    new_geometry = "rtcNewGeometry"(Handle, u32) -> Handle;
    set_new_geometry_buffer = "rtcSetNewGeometryBuffer"(Handle, u32, u32, u32, usize, usize) -> *mut c_void;
    set_geometry_user_data = "rtcSetGeometryUserData"(Handle, *const c_void);
    set_geometry_occluded_filter = "rtcSetGeometryOccludedFilterFunction"(Handle, unsafe extern "C" fn(*const FilterArguments));
    commit_geometry = "rtcCommitGeometry"(Handle);
    attach_geometry = "rtcAttachGeometry"(Handle, Handle) -> u32;
    release_geometry = "rtcReleaseGeometry"(Handle);
    // The last two arguments are (context, rays) in version 3, and (rays, arguments) in version 4.
    occluded16 = "rtcOccluded16"(*const i32, Handle, *mut c_void, *mut c_void);
}

/// A loaded library and its device. Both last as long as the process: Embree's threads make unloading unsafe.
pub struct Embree {
    pub(super) api: Api,
    pub(super) device: Handle,
    /// As in 40401 for 4.4.1.
    version: isize,
}

impl Embree {
    pub fn load() -> Result<Self> {
        let unavailable = |cause| Error::Unavailable { backend: "embree", cause };
        if let Some(path) = std::env::var_os(OVERRIDE).filter(|path| !path.is_empty()) {
            return Self::open(path.into()).map_err(|cause| unavailable(format!("{OVERRIDE}: {cause}")));
        }
        candidates().into_iter().find_map(|path| Self::open(path).ok()).ok_or_else(|| {
            unavailable(format!(
                "no Embree 3 or 4 was found; install one (apt install libembree3-3, conda install embree, \
                 brew install embree), or name the library in {OVERRIDE}"
            ))
        })
    }

    fn open(path: PathBuf) -> Result<Self, String> {
        let unloadable = format!("{} cannot be loaded: it, or a library that it needs, is missing", path.display());
        // SAFETY: the library has Embree's name or was named by the user; its version is checked before
        // any call that depends on it, and it is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new(&path).map_err(|_| unloadable)?));
            let api = Api::find(library).map_err(|_| format!("{} is not Embree", path.display()))?;
            // Threads are rayon's business.
            let device = (api.new_device)(c"threads=1".as_ptr());
            if device.0.is_null() {
                return Err("Embree cannot run on this processor".into());
            }
            let version = (api.get_device_property)(device, VERSION);
            if !(3..=4).contains(&(version / MAJOR)) || (api.get_device_property)(device, FILTERS_SUPPORTED) == 0 {
                return Err(format!("{} is not an Embree 3 or 4 with filter functions", path.display()));
            }
            Ok(Self { api, device, version })
        }
    }

    pub fn describe(&self) -> String {
        format!("Embree {}.{}.{}", self.version / MAJOR, self.version / 100 % 100, self.version % 100)
    }

    /// # Safety
    /// `scene` must be a committed scene of this device.
    pub(super) unsafe fn occluded16(&self, scene: Handle, packet: &mut Packet, coherent: bool) {
        let rays = &raw mut *packet;
        // SAFETY: the packet and its mask are aligned to 64 bytes, and the arguments fit the version.
        unsafe {
            let valid = (&raw const (*rays).valid).cast();
            if self.version < 4 * MAJOR {
                let mut context = Context3 { flags: coherent.into(), filter: 0, instances: [u32::MAX; 16] };
                (self.api.occluded16)(valid, scene, (&raw mut context).cast(), rays.cast());
            } else {
                let flags = if coherent { COHERENT } else { 0 };
                let mut arguments =
                    Arguments4 { flags, features: u32::MAX, context_filter_and_callback: [0; 3], spare: [0; 2] };
                (self.api.occluded16)(valid, scene, rays.cast(), (&raw mut arguments).cast());
            }
        }
    }
}

/// Where a system keeps Embree.
struct Platform {
    /// Version 4 comes first: once version 3 has brought in an older C++ library, it may fail to load.
    names: [&'static str; 2],
    /// Within a conda environment.
    conda_folder: &'static str,
    folders: &'static [&'static str],
}

const PLATFORM: Platform = if cfg!(windows) {
    Platform {
        names: ["embree4.dll", "embree3.dll"],
        conda_folder: "Library/bin",
        folders: &[r"C:\Program Files\Intel\Embree4\bin", r"C:\Program Files\Intel\Embree3\bin"],
    }
} else if cfg!(target_os = "macos") {
    Platform {
        names: ["libembree4.4.dylib", "libembree3.3.dylib"],
        conda_folder: "lib",
        folders: &["/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib"],
    }
} else {
    Platform { names: ["libembree4.so.4", "libembree3.so.3"], conda_folder: "lib", folders: &["/usr/local/lib"] }
};

fn candidates() -> Vec<PathBuf> {
    // Windows and macOS look for a bare name in the current directory, which may hold a downloaded object.
    let mut folders: Vec<PathBuf> = if cfg!(target_os = "linux") {
        vec![PathBuf::new()]
    } else {
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
    };
    if let Some(prefix) = std::env::var_os("CONDA_PREFIX") {
        folders.push(PathBuf::from(prefix).join(PLATFORM.conda_folder));
    }
    folders.extend(PLATFORM.folders.iter().map(PathBuf::from));
    PLATFORM.names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).collect()
}
