//! Reads tensors, or single rows of them, from a safetensors file without holding the file in memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use safetensors::tensor::{Dtype, Metadata};

use super::ModelError;

const MAX_HEADER_BYTES: u64 = 1 << 20;

pub(super) struct TensorFile {
    path: PathBuf,
    file: Mutex<File>,
    header: Metadata,
    data_start: u64,
}

impl TensorFile {
    pub fn open(path: &Path) -> Result<Self, ModelError> {
        let read = || -> std::io::Result<Self> {
            let mut file = File::open(path)?;
            let mut length = [0; 8];
            file.read_exact(&mut length)?;
            let length = u64::from_le_bytes(length).min(MAX_HEADER_BYTES);
            let mut json = Vec::new();
            (&mut file).take(length).read_to_end(&mut json)?;
            let header = serde_json::from_slice(&json)?;
            Ok(Self { path: path.to_owned(), file: Mutex::new(file), header, data_start: 8 + length })
        };
        read().map_err(|error| ModelError::new(path, error))
    }

    /// `rows` rows of `width` numbers, starting at row `first`. A vector is a single row.
    pub fn rows(&self, name: &str, first: usize, rows: usize, width: usize) -> Result<Vec<f32>, ModelError> {
        let another_model = || self.unusable(format!("it is another model: {name} does not fit"));
        let tensor = self.header.info(name).ok_or_else(another_model)?;
        let (tensor_start, tensor_end) = tensor.data_offsets;
        let row_bytes = width * size_of::<f32>();
        let start = tensor_start + first * row_bytes;
        let length = rows * row_bytes;
        let has_such_rows = tensor.dtype == Dtype::F32 && tensor.shape.last() == Some(&width);
        if !has_such_rows || start + length > tensor_end {
            return Err(another_model());
        }
        let bytes = self.read_data(start, length).map_err(|error| self.unusable(error))?;
        Ok(crate::floats::from_bytes(&bytes))
    }

    pub fn unusable(&self, reason: impl ToString) -> ModelError {
        ModelError::new(&self.path, reason)
    }

    fn read_data(&self, start: usize, length: usize) -> std::io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.data_start + start as u64))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
