//! An upload's own colour profile is dropped with its other data, so its pixels become sRGB.

use image::{DynamicImage, RgbImage, RgbaImage};
use jpeg_decoder::PixelFormat;
use moxcms::{ColorProfile, DataColorSpace, Layout};

pub struct Profile(ColorProfile);

impl Profile {
    pub fn read(icc: &[u8]) -> Option<Self> {
        ColorProfile::new_from_slice(icc).ok().map(Self)
    }

    /// Decodes a CMYK JPEG. `image` would turn its inks into RGB by a formula, without the profile.
    pub fn read_inks(&self, jpeg: &[u8]) -> Option<DynamicImage> {
        (self.0.color_space == DataColorSpace::Cmyk).then_some(())?;
        let mut decoder = jpeg_decoder::Decoder::new(jpeg);
        let inks = decoder.decode().ok()?;
        let info = decoder.info().filter(|info| info.pixel_format == PixelFormat::CMYK32)?;
        let mut image = RgbImage::new(info.width.into(), info.height.into());
        // moxcms takes four inks in the layout of RGBA.
        self.convert(&inks, &mut image, Layout::Rgb).map(|()| image.into())
    }

    /// `None` if it is not a profile of RGB.
    pub fn to_srgb(&self, image: &RgbaImage) -> Option<RgbaImage> {
        (self.0.color_space == DataColorSpace::Rgb).then_some(())?;
        let mut converted = image.clone();
        self.convert(image, &mut converted, Layout::Rgba).map(|()| converted)
    }

    fn convert(&self, from: &[u8], to: &mut [u8], layout: Layout) -> Option<()> {
        let srgb = ColorProfile::new_srgb();
        let transform =
            self.0.create_transform_8bit(Layout::Rgba, &srgb, layout, Default::default());
        transform.ok()?.transform(from, to).ok()
    }
}
