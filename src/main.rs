//! The `x7gpu` command.

fn main() -> std::process::ExitCode {
    silence_mesa();
    x7gpu::cli::run(std::env::args_os()).into()
}

/// Mesa has a Vulkan layer that asks the desktop which GPU it prefers. Where there is no desktop session, as in CI or
/// a container, that prints "error:" and does nothing else, so it is turned off unless the user is steering it.
fn silence_mesa() {
    let is_needed =
        ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].iter().any(|name| std::env::var_os(name).is_some());
    if cfg!(target_os = "linux") && !is_needed {
        // SAFETY: no other thread has been started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
