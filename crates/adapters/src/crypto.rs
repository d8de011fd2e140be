//! Random tokens, and secrets that are sealed under a server's master key.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use baton_engine::fault::Fault;
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::rand::{SecureRandom, SystemRandom};

use crate::Secret;

fn random<const BYTES: usize>() -> Result<[u8; BYTES], Fault> {
    let mut bytes = [0; BYTES];
    SystemRandom::new().fill(&mut bytes).map_err(Fault::verbatim)?;
    Ok(bytes)
}

/// 256 bits from the system, fit for an address or a cookie.
pub fn random_token() -> Result<String, Fault> {
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random::<32>()?))
}

pub struct MasterKey(LessSafeKey);

impl MasterKey {
    pub fn parse(base64: &str) -> Result<Self, Fault> {
        let bytes = BASE64_STANDARD.decode(base64.trim()).map_err(|_| Fault::BadMasterKey)?;
        let key = UnboundKey::new(&AES_256_GCM, &bytes).map_err(|_| Fault::BadMasterKey)?;
        Ok(Self(LessSafeKey::new(key)))
    }

    /// It opens only for the same `account`, so a row that is copied to another gives nothing away.
    pub fn seal(&self, account: &str, secret: &Secret) -> Result<Vec<u8>, Fault> {
        let nonce = random::<NONCE_LEN>()?;
        let mut sealed = secret.expose().as_bytes().to_vec();
        self.0
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(account), &mut sealed)
            .map_err(Fault::verbatim)?;
        Ok([nonce.as_slice(), &sealed].concat())
    }

    pub fn open(&self, account: &str, mut stored: Vec<u8>) -> Result<Secret, Fault> {
        let (nonce, sealed) = stored.split_first_chunk_mut().ok_or(Fault::OtherMasterKey)?;
        let opened = self.0.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(account), sealed);
        Ok(Secret::new(String::from_utf8_lossy(opened.map_err(|_| Fault::OtherMasterKey)?)))
    }
}
