use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use import::picture::resize;
use model::refusal::FieldError;

#[test]
fn an_upload_is_shrunk_and_stays_transparent_if_it_was() {
    for (alpha, ending) in [(255, ".jpg"), (100, ".png")] {
        let mut upload = Vec::new();
        RgbaImage::from_pixel(1500, 100, Rgba([200, 60, 20, alpha]))
            .write_to(&mut Cursor::new(&mut upload), ImageFormat::Png)
            .unwrap();
        let picture = resize(&upload).unwrap();
        let shrunk = image::load_from_memory(&picture.bytes).unwrap();
        assert_eq!(
            (shrunk.width(), shrunk.height(), picture.name.ends_with(ending)),
            (1200, 80, true)
        );
        assert_eq!(resize(&upload[..upload.len() / 2]).err(), Some(FieldError::Malformed));
    }
    assert_eq!(resize(b"<svg onload=x>").err(), Some(FieldError::Malformed));
}
