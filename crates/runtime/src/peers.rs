//! What a process takes up from the others on a shared database.

use crate::runs::active;
use crate::{Runtime, jobs, notices};

pub(crate) fn hear_peers(runtime: &Runtime) {
    notices::hear_peers(runtime);
    jobs::hear_peers(runtime);
    active::hear_peers(runtime);
}
