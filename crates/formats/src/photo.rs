//! A picture as a model is sent it.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Rgba, RgbaImage, imageops};

/// Providers scale a longer side down to about this.
const LONGEST_SIDE: u32 = 1_568;
const QUALITY: u8 = 85;

/// Whether the name is that of a kind of picture that can be read.
pub fn is_photo_name(name: &str) -> bool {
    image::ImageFormat::from_path(name).is_ok_and(|format| format.reading_enabled())
}

/// An upright JPEG of bounded size, without the original's place and camera. `None` for what is no picture.
pub fn photo_for_model(bytes: &[u8]) -> Option<Vec<u8>> {
    shrunk(bytes).ok()
}

fn shrunk(bytes: &[u8]) -> ImageResult<Vec<u8>> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut photo = DynamicImage::from_decoder(decoder)?;
    if photo.width().max(photo.height()) > LONGEST_SIDE {
        photo = photo.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    photo.apply_orientation(orientation);
    if photo.has_alpha() {
        // JPEG would turn a screenshot's clear background black, like its text.
        let mut on_white = RgbaImage::from_pixel(photo.width(), photo.height(), Rgba([u8::MAX; 4]));
        imageops::overlay(&mut on_white, &photo, 0, 0);
        photo = on_white.into();
    }
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&photo.into_rgb8())?;
    Ok(jpeg)
}
