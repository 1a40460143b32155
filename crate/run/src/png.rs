//! Pictures as the bytes of PNG files.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use super::picture::Picture;
use source::limits;
use source::{Code, Diagnostic, Error, Result, Span, fail};

impl Picture {
    /// Decodes a PNG file of any colour type. Channels of 16 bits keep their upper 8.
    pub fn from_png(file: &[u8]) -> Result<Picture> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let Some(size) = reader
            .output_buffer_size()
            .filter(|&size| size <= limits::RUN_RESOURCE_BYTES)
        else {
            return fail(
                Code::Limit,
                Span::NONE,
                format!(
                    "the picture holds more than {} bytes",
                    limits::RUN_RESOURCE_BYTES
                ),
            );
        };
        let mut pixels = vec![0; size];
        let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;
        pixels.truncate(frame.buffer_size());
        if frame.color_type == ColorType::GrayscaleAlpha {
            pixels = pixels
                .chunks_exact(2)
                .flat_map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]])
                .collect();
        }
        Picture::new(frame.width, frame.height, pixels)
            .ok_or_else(|| unreadable("it has no pixels"))
    }

    /// Encodes it as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let unwritable = |error| {
            Diagnostic::error(
                Code::Pipeline,
                format!("the picture cannot be written as PNG: {error}"),
            )
        };
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width(), self.height());
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header().map_err(unwritable)?;
        writer.write_image_data(self.rgba()).map_err(unwritable)?;
        writer.finish().map_err(unwritable)?;
        Ok(file)
    }
}

fn unreadable(reason: impl std::fmt::Display) -> Error {
    Diagnostic::error(
        Code::Pipeline,
        format!("this cannot be read as a PNG file: {reason}"),
    )
    .into()
}
