//! What all the sessions of one process share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use baton_store::Database;

use crate::{Config, Error, Result};

pub struct Runtime {
    pub config: Config,
    pub database: Database,
    shared: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Runtime {
    /// Opens the data folder, making and migrating it as needed.
    pub fn open(config: Config) -> Result<Self> {
        let database = Database::open(&config.home).map_err(|error| {
            let error = Error::from(error).with("path", &config.home);
            let fault = error.to_fault().about(config.home.display());
            error.saying(fault)
        })?;
        Ok(Self::on(database, config))
    }

    pub(crate) fn on(database: Database, config: Config) -> Self {
        Self { config, database, shared: Mutex::default() }
    }

    /// The process's one value of this type, made on first use. Each module keeps its caches and registries here.
    pub fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut shared = locked(&self.shared);
        let value = shared.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        value.clone().downcast().unwrap_or_default()
    }
}

/// A poisoned lock here guards only caches and registries, which stay usable.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
