//! The short encodings of the commonest records.

use crate::bitcode::codes::{block, call, constant, inst, metadata, symbol, ty};
use crate::bitcode::stream::Field::{Array, Fixed, Literal, Variable};
use crate::bitcode::stream::{BlockAbbreviations, Field};

const NUMBER: Field = Variable(6);

const fn code(code: u32) -> Field {
    Literal(code as u64)
}

pub const ABBREVIATIONS: &[BlockAbbreviations] = &[
    BlockAbbreviations {
        block: block::TYPES,
        abbreviations: &[&[code(ty::STRUCT_NAME), Array, Fixed(8)]],
    },
    BlockAbbreviations {
        block: block::SYMBOLS,
        abbreviations: &[&[code(symbol::VALUE), Variable(8), Array, Fixed(8)]],
    },
    BlockAbbreviations {
        block: block::METADATA,
        abbreviations: &[
            &[code(metadata::STRING), Array, Fixed(8)],
            &[code(metadata::NAME), Array, Fixed(8)],
            &[code(metadata::KIND), Array, Fixed(7)],
        ],
    },
    BlockAbbreviations {
        block: block::CONSTANTS,
        abbreviations: &[
            &[code(constant::SET_TYPE), NUMBER],
            &[code(constant::INTEGER), Variable(8)],
            &[code(constant::NULL)],
        ],
    },
    BlockAbbreviations {
        block: block::FUNCTION,
        abbreviations: &[
            &[code(inst::BINARY), NUMBER, NUMBER, Fixed(4)],
            &[code(inst::BINARY), NUMBER, NUMBER, Fixed(4), Fixed(5)],
            &[
                code(inst::CALL),
                Literal(0),
                Literal(call::HAS_TYPE),
                Array,
                NUMBER,
            ],
            &[code(inst::EXTRACT_VALUE), NUMBER, Fixed(3)],
            &[code(inst::CAST), NUMBER, NUMBER, Fixed(4)],
            &[code(inst::LOAD), NUMBER, NUMBER, Variable(4), Fixed(1)],
            &[code(inst::GEP), Fixed(1), NUMBER, Array, NUMBER],
        ],
    },
];
