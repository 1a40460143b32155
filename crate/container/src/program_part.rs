//! The DXIL part: a header that repeats the shader model, and the bitcode. ILDB and STAT have the
//! same form.

use super::bytes::{Region, pad_to_word, put_words};
use super::fields::{Fields, stage_name};
use super::frame::DXIL;
use dxil::{Program, Stage, Version};
use source::Result;

const HEADER_WORDS: u32 = 6;

/// The bitcode's offset counts from the header's third word.
const MAGIC_OFFSET: u64 = 8;
const BITCODE_OFFSET: u32 = 16;

/// A stage and shader model 6.`minor` in one word, here and in RDAT.
pub fn target_word(stage: Stage, minor: u32) -> u32 {
    (stage as u32) << 16 | 6 << 4 | minor & 15
}

pub fn shader_model_of(target: u32) -> Version {
    Version::new(target >> 4 & 15, target & 15)
}

pub fn write(program: &Program, bitcode: &[u8]) -> Vec<u8> {
    let target = target_word(program.model.stage, program.model.minor);
    let version = program.model.dxil_version();
    let size = bitcode.len() as u32;
    let version = version.major << 8 | version.minor;
    let mut out = Vec::with_capacity(HEADER_WORDS as usize * 4 + bitcode.len());
    put_words(
        &mut out,
        &[
            target,
            HEADER_WORDS + size.div_ceil(4),
            u32::from_le_bytes(DXIL),
            version,
        ],
    );
    put_words(&mut out, &[BITCODE_OFFSET, size]);
    out.extend(bitcode);
    pad_to_word(&mut out);
    out
}

pub struct ProgramPart<'a> {
    pub stage: Option<Stage>,
    pub shader_model: Version,
    pub dxil_version: Version,
    pub bitcode: Region<'a>,
}

impl<'a> ProgramPart<'a> {
    pub fn read(mut part: Region<'a>) -> Result<ProgramPart<'a>> {
        let [target, words, magic, version, offset, size] = { part }.words()?;
        let from_magic = part.take(u64::from(words) * 4)?.after(MAGIC_OFFSET)?;
        if magic.to_le_bytes() != DXIL {
            return Err(from_magic.error("the program's header does not say DXIL"));
        }
        Ok(ProgramPart {
            stage: Stage::from_number(target >> 16),
            shader_model: shader_model_of(target),
            dxil_version: Version::new(version >> 8, version & 255),
            bitcode: from_magic.after(offset.into())?.take(size.into())?,
        })
    }

    pub fn describe(&self, fields: &mut Fields) {
        fields.add(
            "Stage",
            &stage_name(self.stage.map_or(u32::MAX, |stage| stage as u32)),
        );
        fields.add("Shader model", &self.shader_model);
        fields.add("DXIL version", &self.dxil_version);
        fields.add(
            "Bitcode",
            &format_args!(
                "{} bytes at byte {}",
                self.bitcode.data.len(),
                self.bitcode.offset
            ),
        );
    }
}
