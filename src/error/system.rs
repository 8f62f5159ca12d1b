//! The operating system's errors, in plain words.

use std::io::{Error, ErrorKind};

/// Why a file or port could not be used. It reads on from "cannot read it: " or "cannot write: ".
pub(crate) fn system_cause(error: &Error) -> String {
    let cause = match error.kind() {
        ErrorKind::NotFound => "it does not exist",
        ErrorKind::PermissionDenied => "you do not have permission",
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full",
        ErrorKind::FileTooLarge => "the file would be larger than the system allows",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "a file stands where its folder should be",
        ErrorKind::IsADirectory => "it is a folder",
        ErrorKind::InvalidFilename => "the system does not take this name",
        ErrorKind::AddrInUse => "another program is using it",
        // The rest are rare, and the system's sentence is plain enough without its number.
        _ => return error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    };
    cause.into()
}
