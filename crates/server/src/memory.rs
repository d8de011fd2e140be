//! Giving large blocks back to the system.

/// Left to itself, glibc soon keeps freed blocks of up to 32 MB for each thread. Fifty sign-ins then hold 500 MB.
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    // SAFETY: it takes no pointer, and only sets a number under the allocator's own lock.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
}
