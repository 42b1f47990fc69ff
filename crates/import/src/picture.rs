//! Turns an upload into a picture that is quick to load, and that carries no place or camera data.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use model::refusal::FieldError;
use sha2::{Digest, Sha256};

const MAX_PIXELS: u64 = 60_000_000;
const MAX_SIDE: u32 = 1200;

pub struct Picture {
    /// Its hash, and `.jpg` or `.png`.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Takes JPEG, PNG, WebP and GIF.
pub fn resize(upload: &[u8]) -> Result<Picture, FieldError> {
    let reader = ImageReader::new(Cursor::new(upload)).with_guessed_format().ok();
    let decoder =
        reader.and_then(|reader| reader.into_decoder().ok()).ok_or(FieldError::Malformed)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(FieldError::TooLarge(MAX_PIXELS as i64));
    }
    shrink(decoder).map_err(|_| FieldError::Malformed)
}

fn shrink(mut decoder: impl ImageDecoder) -> ImageResult<Picture> {
    let (orientation, mut bytes) = (decoder.orientation()?, Vec::new());
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > MAX_SIDE {
        image = image.thumbnail(MAX_SIDE, MAX_SIDE);
    }
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    let ending = if image.pixels().any(|pixel| pixel[3] < u8::MAX) {
        image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
        "png"
    } else {
        JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&image)?;
        "jpg"
    };
    Ok(Picture { name: format!("{}.{ending}", hex::encode(&Sha256::digest(&bytes)[..16])), bytes })
}
