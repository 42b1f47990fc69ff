use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use import::picture::{render, resize};
use model::picture::Size;
use model::refusal::FieldError;

fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).unwrap();
    bytes
}

#[track_caller]
fn assert_becomes(upload: &[u8], colour: [u8; 3]) {
    let kept = image::load_from_memory(&resize(upload).unwrap().bytes).unwrap().into_rgb8();
    let Rgb(found) = *kept.get_pixel(4, 4);
    assert!(found.iter().zip(colour).all(|(found, right)| found.abs_diff(right) <= 8), "{found:?}");
}

#[test]
fn an_upload_is_shrunk_and_stays_transparent_if_it_was() {
    for (alpha, ending) in [(255, ".jpg"), (100, ".png")] {
        let upload = png(&RgbaImage::from_pixel(3000, 50, Rgba([200, 60, 20, alpha])));
        let picture = resize(&upload).unwrap();
        let shrunk = image::load_from_memory(&picture.bytes).unwrap();
        assert_eq!(
            (shrunk.width(), shrunk.height(), picture.name.ends_with(ending)),
            (2400, 40, true)
        );
        assert_eq!(resize(&upload[..upload.len() / 2]).err(), Some(FieldError::Malformed));
    }
    assert_eq!(resize(b"<svg onload=x>").err(), Some(FieldError::Malformed));
}

#[test]
fn each_size_has_its_width_and_its_format() {
    let logo = png(&RgbaImage::from_pixel(900, 30, Rgba([200, 60, 20, 100])));
    for (size, width, format, is_clear) in [
        (Size::Small, 400, ImageFormat::WebP, true),
        (Size::Large, 900, ImageFormat::WebP, true),
        (Size::Preview, 900, ImageFormat::Jpeg, false),
        (Size::Icon, 180, ImageFormat::Png, false),
    ] {
        let image =
            image::load_from_memory_with_format(&render(&logo, size).unwrap(), format).unwrap();
        let alpha = image.to_rgba8().get_pixel(1, 1)[3];
        assert_eq!((image.width(), alpha < 255), (width, is_clear), "{size:?}");
    }
}

#[test]
fn adobe_rgb_becomes_srgb() {
    let mut upload = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut upload, 100);
    encoder.set_icc_profile(moxcms::ColorProfile::new_adobe_rgb().encode().unwrap()).unwrap();
    encoder.encode_image(&RgbImage::from_pixel(16, 16, Rgb([93, 159, 87]))).unwrap();
    assert_becomes(&upload, [29, 161, 84]);
}

/// The file is pure cyan ink, with a profile that has the corners of a coated paper's gamut.
/// Little CMS gives this colour for it, and the formula without a profile gives (0, 255, 255).
#[test]
fn cmyk_is_read_through_its_profile() {
    assert_becomes(include_bytes!("cyan.jpg"), [30, 162, 217]);
}
