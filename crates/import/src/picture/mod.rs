//! Turns an upload into a picture that carries no place or camera data, and makes its sizes.

mod colour;

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, overlay};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};
use model::picture::Size;
use model::refusal::FieldError;
use sha2::{Digest, Sha256};

const MAX_PIXELS: u64 = 60_000_000;
/// Enough to zoom into.
const MAX_SIDE: u32 = 2400;
const ICON_SIDE: u32 = 180;
/// The first that fits a size's bytes is taken, or else the last.
const QUALITIES: [u8; 5] = [78, 64, 50, 36, 22];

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
    shrink(upload, decoder).ok_or(FieldError::Malformed)
}

fn shrink(upload: &[u8], mut decoder: impl ImageDecoder) -> Option<Picture> {
    let (orientation, profile) =
        (decoder.orientation().ok()?, decoder.icc_profile().ok().flatten());
    let profile = profile.as_deref().and_then(colour::Profile::read);
    let mut image = match profile.as_ref().and_then(|profile| profile.read_inks(upload)) {
        Some(image) => image,
        None => DynamicImage::from_decoder(decoder).ok()?,
    };
    if image.width().max(image.height()) > MAX_SIDE {
        image = image.thumbnail(MAX_SIDE, MAX_SIDE);
    }
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    let image = profile.and_then(|profile| profile.to_srgb(&image)).unwrap_or(image);
    let (bytes, ending) = match image.pixels().any(|pixel| pixel[3] < u8::MAX) {
        true => (png(&image)?, "png"),
        false => (jpeg(&image, 85)?, "jpg"),
    };
    Some(Picture {
        name: format!("{}.{ending}", hex::encode(&Sha256::digest(&bytes)[..16])),
        bytes,
    })
}

pub fn content_type(size: Size) -> &'static str {
    match size {
        Size::Small | Size::Medium | Size::Large => "image/webp",
        Size::Preview => "image/jpeg",
        Size::Icon => "image/png",
    }
}

/// One size of a picture that [`resize`] made. It is never enlarged, but for an icon.
pub fn render(picture: &[u8], size: Size) -> Option<Vec<u8>> {
    let image = image::load_from_memory(picture).ok()?;
    let (width, height, max_bytes) = match size {
        // Forty of these, and the page that they are on, stay under 1.5 MB.
        Size::Small => (400, 800, 25_000),
        Size::Medium => (800, 1600, 80_000),
        Size::Large => (1400, MAX_SIDE, 240_000),
        // WhatsApp shows nothing heavier.
        Size::Preview => (1200, 1200, 300_000),
        Size::Icon => return icon(&image),
    };
    let fits = image.width() <= width && image.height() <= height;
    let image = if fits { image } else { image.resize(width, height, FilterType::CatmullRom) };
    let (image, mut bytes) = (image.into_rgba8(), None);
    for quality in QUALITIES {
        let encoded = if size == Size::Preview {
            jpeg(&on_white(&image), quality)
        } else {
            webp(&image, quality)
        };
        if bytes.insert(encoded?).len() <= max_bytes {
            break;
        }
    }
    bytes
}

fn icon(logo: &DynamicImage) -> Option<Vec<u8>> {
    let logo = logo.resize(ICON_SIDE, ICON_SIDE, FilterType::CatmullRom).into_rgba8();
    let (mut square, margin) =
        (RgbaImage::new(ICON_SIDE, ICON_SIDE), |side| i64::from(ICON_SIDE - side) / 2);
    overlay(&mut square, &logo, margin(logo.width()), margin(logo.height()));
    png(&on_white(&square))
}

fn on_white(image: &RgbaImage) -> RgbaImage {
    let mut ground = RgbaImage::from_pixel(image.width(), image.height(), Rgba([u8::MAX; 4]));
    overlay(&mut ground, image, 0, 0);
    ground
}

fn png(image: &RgbaImage) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).ok().map(|()| bytes)
}

fn jpeg(image: &RgbaImage, quality: u8) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(image).ok().map(|()| bytes)
}

fn webp(image: &RgbaImage, quality: u8) -> Option<Vec<u8>> {
    let encoder = webp::Encoder::from_rgba(image, image.width(), image.height());
    Some(encoder.encode_simple(false, quality.into()).ok()?.to_vec())
}
