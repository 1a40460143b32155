//! The fields of resource type within a uniform variable, with the name and the register that each
//! of their elements has.

use dxil::ResourceClass;
use source::{Code, Result, Span, fail};

use crate::types::table::{Object, Type, Types};

/// A number of registers for each class.
pub type Counts = [u32; 4];

/// A field of resource type, whatever arrays lie around it.
pub struct Leaf {
    pub object: Object,
    pub class: ResourceClass,
    /// The way from the leaf out to the variable.
    steps: Vec<Step>,
}

/// Registers count those of the leaf's class.
enum Step {
    Field {
        name: String,
        registers_before: u32,
    },
    /// An array that has no end has the greatest length.
    Array {
        length: u32,
        registers_each: u32,
    },
}

impl Leaf {
    /// How many resources it stands for.
    pub fn count(&self) -> u32 {
        self.steps.iter().fold(1, |count, step| match *step {
            Step::Array { length, .. } => count.saturating_mul(length),
            Step::Field { .. } => count,
        })
    }

    /// The lengths of the arrays around it, outermost first.
    pub fn lengths(&self) -> Vec<u32> {
        let length = |step: &Step| match *step {
            Step::Array { length, .. } => Some(length),
            Step::Field { .. } => None,
        };
        self.steps.iter().rev().filter_map(length).collect()
    }

    /// What follows the variable's name in that of an element, and how many registers lie before it.
    pub fn element(&self, mut index: u32) -> (String, u32) {
        let mut suffix = String::new();
        let mut offset = 0;
        for step in &self.steps {
            match step {
                Step::Field {
                    name,
                    registers_before,
                } => {
                    suffix = format!(".{name}{suffix}");
                    offset += registers_before;
                }
                Step::Array {
                    length,
                    registers_each,
                } => {
                    suffix = format!(".{}{suffix}", index % length);
                    offset += index % length * registers_each;
                    index /= length;
                }
            }
        }
        (suffix, offset)
    }
}

/// The leaves of a type, in the order of its fields, and the registers that they take.
pub fn leaves(types: &Types, ty: Type, span: Span) -> Result<(Vec<Leaf>, Counts)> {
    let mut found = Vec::new();
    let mut counts = Counts::default();
    match ty {
        Type::Array(id) => {
            let length = types[id].length.unwrap_or(u32::MAX);
            (found, counts) = leaves(types, types[id].element, span)?;
            for leaf in &mut found {
                let registers_each = counts[leaf.class as usize];
                leaf.steps.push(Step::Array {
                    length,
                    registers_each,
                });
            }
            counts = counts.map(|count| count.saturating_mul(length));
        }
        Type::Struct(id) => {
            for field in types[id]
                .fields
                .iter()
                .filter(|field| types.holds_objects(field.ty))
            {
                let (inner, taken) = leaves(types, field.ty, span)?;
                for mut leaf in inner {
                    if types.holds_objects(leaf.object.element) {
                        return fail(
                            Code::Resource,
                            span,
                            "a constant buffer that holds resources must be a variable of its own",
                        );
                    }
                    let (name, registers_before) =
                        (field.name.clone(), counts[leaf.class as usize]);
                    leaf.steps.push(Step::Field {
                        name,
                        registers_before,
                    });
                    found.push(leaf);
                }
                counts = std::array::from_fn(|class| counts[class].saturating_add(taken[class]));
            }
        }
        Type::Object(id) => {
            let object = types[id];
            let Some(class) = object.kind.class() else {
                let message = format!(
                    "a `{}` cannot come from the application",
                    object.kind.name()
                );
                return fail(Code::Type, span, message);
            };
            counts[class as usize] = 1;
            found.push(Leaf {
                object,
                class,
                steps: Vec::new(),
            });
        }
        _ => {}
    }
    Ok((found, counts))
}
