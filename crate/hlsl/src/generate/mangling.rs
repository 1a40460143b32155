//! The names of functions in a library. DXC spells them as Microsoft's C++ compiler would.
//!
//! ```text
//! float N::f(float2 a, inout float2 b)   =>   \01?f@N@@YAMV?$vector@M$01@@AIAV2@@Z
//! ```

use source::{Code, Result, Span, fail, limits};

use crate::program::{Direction, FunctionId, Program, TemplateValue};
use crate::syntax::tree::Modifiers;
use crate::types::numeric::{Numeric, Shape};
use crate::types::scalar::Scalar;
use crate::types::table::{StructId, Type};

/// A digit can refer back to so many names, and to so many types of parameters.
const BACK_REFERENCES: usize = 10;

const OPERATORS: &[(&str, char)] = &[
    ("=", '4'),
    (">>", '5'),
    ("<<", '6'),
    ("!", '7'),
    ("==", '8'),
    ("!=", '9'),
    ("[]", 'A'),
    ("*", 'D'),
    ("++", 'E'),
    ("--", 'F'),
    ("-", 'G'),
    ("+", 'H'),
    ("&", 'I'),
    ("/", 'K'),
    ("%", 'L'),
    ("<", 'M'),
    ("<=", 'N'),
    (">", 'O'),
    (">=", 'P'),
    (",", 'Q'),
    ("()", 'R'),
    ("~", 'S'),
    ("^", 'T'),
    ("|", 'U'),
    ("&&", 'V'),
    ("||", 'W'),
];

/// The name under which a library knows a function.
pub fn mangled_name(program: &Program, id: FunctionId) -> Result<String> {
    let mut mangler = Mangler::new(program, 0, program.functions[id].span);
    mangler.text += "\u{1}?";
    mangler.function(id)?;
    Ok(mangler.text)
}

/// A mangled name with another name in place of the function's own.
pub fn renamed(mangled: &str, name: &str) -> String {
    let (_, rest) = mangled.split_once('@').unwrap_or_default();
    format!("\u{1}?{name}@{rest}")
}

/// The struct of which a function is a member, static or not.
pub fn enclosing_struct(program: &Program, id: FunctionId) -> Option<StructId> {
    struct_named(program, &program.functions[id].scope.join("::"))
}

fn struct_named(program: &Program, name: &str) -> Option<StructId> {
    let mut structs = program.types.structs.iter();
    let found = structs.find(|(_, definition)| !name.is_empty() && definition.name == name);
    found.map(|(id, _)| id)
}

/// A parameter's type, with whether it is `const` and whether it is copied out.
type Qualified = (Type, bool, bool);

struct Mangler<'p> {
    program: &'p Program,
    text: String,
    names: Vec<String>,
    parameters: Vec<Qualified>,
    /// How many lists of template arguments lie around it. Each has back references of its own.
    depth: u32,
    span: Span,
}

impl<'p> Mangler<'p> {
    fn new(program: &'p Program, depth: u32, span: Span) -> Mangler<'p> {
        Mangler {
            program,
            text: String::new(),
            names: Vec::new(),
            parameters: Vec::new(),
            depth,
            span,
        }
    }

    fn function(&mut self, id: FunctionId) -> Result<()> {
        let program = self.program;
        let function = &program.functions[id];
        let is_operator =
            |(symbol, _): &&(&str, char)| function.name.strip_prefix("operator") == Some(symbol);
        match (
            OPERATORS.iter().find(is_operator),
            &program.function_arguments[id][..],
        ) {
            (Some(&(_, code)), _) => self.text.extend(['?', code]),
            (None, []) => self.name(&function.name),
            (None, arguments) => self.text += &self.instance(&function.name, arguments)?,
        }
        self.path(&function.scope.join("::"))?;
        let is_const = |index: usize| {
            let variable = &function.locals[function.parameters[index].local];
            variable.modifiers.contains(Modifiers::CONST)
        };
        self.text += match (function.owner, enclosing_struct(program, id)) {
            (Some(_), _) if is_const(0) => "QBA",
            (Some(_), _) => "QAA",
            (None, Some(_)) => "SA",
            (None, None) => "YA",
        };
        self.text += match function.result {
            Type::Array(_) => "$$B",
            _ if function.modifiers.contains(Modifiers::CONST) => "?B",
            Type::Void => "",
            Type::Numeric(numeric) if numeric.shape == Shape::Scalar => "",
            _ => "?A",
        };
        self.ty(function.result)?;
        let skipped = usize::from(function.owner.is_some());
        for (index, parameter) in function.parameters.iter().enumerate().skip(skipped) {
            let is_out = parameter.direction != Direction::In;
            self.parameter((parameter.ty, is_const(index), is_out))?;
        }
        let has_none = function.explicit_parameters().is_empty();
        self.text += if has_none { "XZ" } else { "@Z" };
        Ok(())
    }

    fn parameter(&mut self, parameter: Qualified) -> Result<()> {
        let (ty, is_const, is_out) = parameter;
        let is_same = |earlier: &Qualified| {
            self.program.types.same(earlier.0, ty) && (earlier.1, earlier.2) == (is_const, is_out)
        };
        if let Some(index) = self.parameters.iter().position(is_same) {
            self.text += &index.to_string();
            return Ok(());
        }
        let start = self.text.len();
        match ty {
            Type::Array(_) if is_const => self.array(ty, "$$CB")?,
            Type::Array(_) if is_out => self.array(ty, "$$CA")?,
            // Only numbers are passed as references.
            Type::Numeric(_) | Type::Enum(..) if is_out => {
                self.text += if is_const { "AIB" } else { "AIA" };
                self.ty(ty)?;
            }
            _ => self.ty(ty)?,
        }
        if self.text.len() - start > 1 && self.parameters.len() < BACK_REFERENCES {
            self.parameters.push(parameter);
        }
        Ok(())
    }

    fn ty(&mut self, ty: Type) -> Result<()> {
        let program = self.program;
        match ty {
            Type::Void => self.text += "X",
            Type::String => return fail(Code::Type, self.span, "a string cannot be passed"),
            Type::Numeric(numeric) => self.numeric(numeric)?,
            Type::Array(_) => self.array(ty, "")?,
            Type::Enum(id, _) => {
                self.text += "W4";
                self.path(&program.types.enums[id].name)?;
            }
            Type::Struct(id) => {
                self.text += if program.types[id].is_class { "V" } else { "U" };
                self.path(&program.types[id].name)?;
            }
            Type::Object(id) => {
                let object = program.types[id];
                let element = Some(object.element).filter(|&element| element != Type::Void);
                let number = Some(object.number).filter(|&number| number != 0);
                let element = element.map(TemplateValue::from).into_iter();
                let number = number.map(|number| TemplateValue::Integer(number.into()));
                self.class(
                    object.kind.name(),
                    &element.chain(number).collect::<Vec<_>>(),
                )?;
            }
        }
        Ok(())
    }

    fn numeric(&mut self, numeric: Numeric) -> Result<()> {
        let scalar = Type::scalar(numeric.scalar).into();
        let count = |count: u8| TemplateValue::Integer(count.into());
        match numeric.shape {
            Shape::Scalar => self.text += scalar_code(numeric.scalar),
            Shape::Vector(length) => self.class("vector", &[scalar, count(length)])?,
            Shape::Matrix(rows, columns) => {
                self.class("matrix", &[scalar, count(rows), count(columns)])?
            }
        }
        Ok(())
    }

    /// An instance of a built-in template.
    fn class(&mut self, template: &str, arguments: &[TemplateValue]) -> Result<()> {
        let name = self.instance(template, arguments)?;
        self.text += "V";
        self.refer(name);
        self.text += "@";
        Ok(())
    }

    fn array(&mut self, mut ty: Type, qualifiers: &str) -> Result<()> {
        let mut lengths = Vec::new();
        while let Some(array) = self.program.types.as_array(ty) {
            lengths.push(array.length.unwrap_or(0));
            ty = array.element;
        }
        self.text += "Y";
        self.number(lengths.len() as i128);
        for length in lengths {
            self.number(length.into());
        }
        self.text += qualifiers;
        self.ty(ty)
    }

    /// A qualified name, from the innermost part out.
    fn path(&mut self, mut qualified: &str) -> Result<()> {
        while !qualified.is_empty() {
            let (outer, last) = split_last(qualified);
            match (last.split_once('<'), struct_named(self.program, qualified)) {
                (Some((template, _)), Some(id)) => {
                    let name = self.instance(template, &self.program.struct_arguments[id])?;
                    self.refer(name);
                }
                _ => self.name(last),
            }
            qualified = outer;
        }
        self.text += "@";
        Ok(())
    }

    /// The name of a template's instance.
    fn instance(&self, template: &str, arguments: &[TemplateValue]) -> Result<String> {
        let mut inner = Mangler::new(self.program, self.depth + 1, self.span);
        inner.text += "?$";
        inner.name(template);
        for &argument in arguments {
            if inner.depth > limits::MANGLED_DEPTH || inner.text.len() > limits::MANGLED_BYTES {
                let message = "the types of this function are too complex to name in a library";
                return fail(Code::Limit, self.span, message);
            }
            match argument {
                TemplateValue::Integer(integer) => {
                    inner.text += "$0";
                    inner.number(integer);
                }
                TemplateValue::Type(ty @ Type::Array(_), _) => {
                    inner.text += "$$B";
                    inner.ty(ty)?;
                }
                TemplateValue::Type(ty, qualifiers) => {
                    if qualifiers.contains(Modifiers::CONST) {
                        inner.text += "$$CB";
                    }
                    inner.ty(ty)?;
                }
                TemplateValue::Template(id) => {
                    inner.text += "U";
                    inner.path(&self.program.template_names[id])?;
                }
            }
        }
        Ok(inner.text + "@")
    }

    fn name(&mut self, name: &str) {
        self.refer(format!("{name}@"));
    }

    /// Writes a name, or the digit that it got when it was first written.
    fn refer(&mut self, name: String) {
        if let Some(index) = self.names.iter().position(|earlier| *earlier == name) {
            return self.text += &index.to_string();
        }
        self.text += &name;
        if self.names.len() < BACK_REFERENCES {
            self.names.push(name);
        }
    }

    /// 1 to 10 are the digits. Others are hexadecimal, with the letters from `A` for digits.
    fn number(&mut self, number: i128) {
        if number < 0 {
            self.text += "?";
        }
        match number.unsigned_abs() {
            small @ 1..=10 => self.text += &(small - 1).to_string(),
            other => {
                let digits = format!("{other:x}");
                let values = digits.chars().filter_map(|digit| digit.to_digit(16));
                self.text
                    .extend(values.map(|value| char::from(b'A' + value as u8)));
                self.text += "@";
            }
        }
    }
}

/// Splits at the last `::` that is in no template's arguments.
fn split_last(qualified: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, character) in qualified.char_indices().rev() {
        match character {
            '>' => depth += 1,
            '<' => depth -= 1,
            ':' if depth == 0 => {
                return (qualified[..at].trim_end_matches(':'), &qualified[at + 1..]);
            }
            _ => {}
        }
    }
    ("", qualified)
}

fn scalar_code(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "_N",
        Scalar::I16 => "F",
        Scalar::U16 => "G",
        Scalar::I32 | Scalar::LiteralInt => "H",
        Scalar::U32 => "I",
        Scalar::I64 => "_J",
        Scalar::U64 => "_K",
        Scalar::Min12Int | Scalar::ExactMin12Int => "$min12i@",
        Scalar::Min16Int | Scalar::ExactMin16Int => "$min16i@",
        Scalar::Min16Uint | Scalar::ExactMin16Uint => "$min16ui@",
        Scalar::PackedI8 => "$i8_4pk@",
        Scalar::PackedU8 => "$ui8_4pk@",
        Scalar::Min10Float | Scalar::ExactMin10Float => "$min10f@",
        Scalar::Min16Float | Scalar::ExactMin16Float => "$min16f@",
        Scalar::F16 => "$f16@",
        Scalar::Half => "$halff@",
        Scalar::F32 | Scalar::LiteralFloat => "M",
        Scalar::F64 => "N",
    }
}
