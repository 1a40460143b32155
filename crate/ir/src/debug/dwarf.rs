//! The words that stand for numbers in the fields of LLVM 3.7's debug nodes.

/// Words with a common prefix, and the number of each.
pub struct Vocabulary {
    prefix: &'static str,
    words: &'static [(&'static str, u16)],
}

impl Vocabulary {
    pub fn number(&self, word: &str) -> Option<u64> {
        let rest = word.strip_prefix(self.prefix)?;
        let &(_, number) = self.words.iter().find(|&&(known, _)| known == rest)?;
        Some(number.into())
    }

    /// The word for `number`, or else its digits.
    pub fn spell(&self, number: u64) -> String {
        let is_it = |entry: &&(&str, u16)| u64::from(entry.1) == number;
        match self.words.iter().find(is_it) {
            Some((word, _)) => format!("{}{word}", self.prefix),
            None => number.to_string(),
        }
    }
}

#[rustfmt::skip]
pub static TAGS: Vocabulary = Vocabulary {
    prefix: "DW_TAG_",
    words: &[
        ("array_type", 0x01), ("class_type", 0x02), ("enumeration_type", 0x04),
        ("imported_declaration", 0x08), ("member", 0x0d), ("pointer_type", 0x0f),
        ("reference_type", 0x10), ("structure_type", 0x13), ("subroutine_type", 0x15),
        ("typedef", 0x16), ("union_type", 0x17), ("inheritance", 0x1c),
        ("ptr_to_member_type", 0x1f), ("base_type", 0x24), ("const_type", 0x26), ("friend", 0x2a),
        ("template_value_parameter", 0x30), ("volatile_type", 0x35), ("restrict_type", 0x37),
        ("imported_module", 0x3a), ("unspecified_type", 0x3b), ("rvalue_reference_type", 0x42),
        ("auto_variable", 0x100), ("arg_variable", 0x101),
        ("GNU_template_template_param", 0x4106), ("GNU_template_parameter_pack", 0x4107),
    ],
};

#[rustfmt::skip]
pub static ENCODINGS: Vocabulary = Vocabulary {
    prefix: "DW_ATE_",
    words: &[
        ("boolean", 2), ("float", 4), ("signed", 5), ("signed_char", 6), ("unsigned", 7),
        ("unsigned_char", 8), ("UTF", 16),
    ],
};

pub static LANGUAGES: Vocabulary = Vocabulary {
    prefix: "DW_LANG_",
    words: &[("C89", 1), ("C", 2), ("C_plus_plus", 4), ("C99", 12)],
};

pub static VIRTUALITIES: Vocabulary = Vocabulary {
    prefix: "DW_VIRTUALITY_",
    words: &[("none", 0), ("virtual", 1), ("pure_virtual", 2)],
};

pub const DEREFERENCE: u64 = 0x06;
pub const PLUS: u64 = 0x22;
pub const BIT_PIECE: u64 = 0x9d;

pub static OPERATIONS: Vocabulary = Vocabulary {
    prefix: "DW_OP_",
    words: &[
        ("deref", DEREFERENCE as u16),
        ("plus", PLUS as u16),
        ("bit_piece", BIT_PIECE as u16),
    ],
};

/// How many numbers follow an operation in a `!DIExpression`, if LLVM 3.7 has that operation.
pub fn operand_count(operation: u64) -> Option<usize> {
    match operation {
        DEREFERENCE => Some(0),
        PLUS => Some(1),
        BIT_PIECE => Some(2),
        _ => None,
    }
}

/// The two lowest bits are one number, and each other flag is a bit.
#[rustfmt::skip]
pub static FLAGS: Vocabulary = Vocabulary {
    prefix: "DIFlag",
    words: &[
        ("Public", 3), ("Private", 1), ("Protected", 2), ("FwdDecl", 1 << 2),
        ("AppleBlock", 1 << 3), ("BlockByrefStruct", 1 << 4), ("Virtual", 1 << 5),
        ("Artificial", 1 << 6), ("Explicit", 1 << 7), ("Prototyped", 1 << 8),
        ("ObjcClassComplete", 1 << 9), ("ObjectPointer", 1 << 10), ("Vector", 1 << 11),
        ("StaticMember", 1 << 12), ("LValueReference", 1 << 13), ("RValueReference", 1 << 14),
    ],
};

/// `DIFlagPublic | DIFlagPrototyped`, with a last number for the bits that have no word.
pub fn spell_flags(mut flags: u64) -> String {
    let mut words = Vec::new();
    for &(_, bits) in FLAGS.words {
        let bits = u64::from(bits);
        if flags & bits == bits {
            words.push(FLAGS.spell(bits));
            flags &= !bits;
        }
    }
    if flags != 0 || words.is_empty() {
        words.push(flags.to_string());
    }
    words.join(" | ")
}
