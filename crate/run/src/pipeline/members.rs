//! The key `members`: a buffer's contents by the names and the types that the shader gives them.

use dxil::reflection::{Kind, Member, Numbers};
use ir::low_bits;
use rustc_hash::{FxHashMap, FxHashSet};
use source::spelling::nearest;
use source::{Result, limits};

use super::format::Format;
use super::json::Node;
use crate::scalar;
use crate::shader::View;

/// The most names that an error lists.
const LISTED_NAMES: usize = 8;

pub struct Members<'a> {
    node: Node<'a>,
    layout: &'a Member,
    /// One for a cbuffer, and one for each element of a structured buffer.
    elements: Vec<Node<'a>>,
    /// The bytes of each.
    stride: u64,
}

impl<'a> Members<'a> {
    /// `view` is what the shader declares at the entry's register.
    pub fn read(node: Node<'a>, view: Option<&'a View>) -> Result<Members<'a>> {
        let Some((view, layout)) = view.and_then(|view| Some((view, view.layout.as_ref()?))) else {
            let reason = match view.map(|view| view.properties.kind) {
                None => "the shader has no buffer at this register, so its members are not known",
                Some(kind) if kind.has_rows() || kind == dxil::ResourceKind::StructuredBuffer => {
                    "the shader's container does not name this buffer's members"
                }
                Some(_) => "only a cbuffer or a structured buffer has members",
            };
            let error = node.error(reason);
            return Err(error.help("give the contents as `values` or `hex`").into());
        };
        let (elements, stride) = if view.properties.kind.has_rows() {
            (vec![node.clone()], view.size_in_rows())
        } else if node.is_array() {
            let stride = view.properties.stride.max(layout.size);
            let most = limits::RUN_RESOURCE_BYTES / stride.max(1) as usize;
            (node.items(most)?, stride.into())
        } else {
            let error = node.error("expected a list of the structured buffer's elements");
            return Err(error.into());
        };
        Ok(Members {
            node,
            layout,
            elements,
            stride,
        })
    }

    /// The bytes of the cbuffer, or of the elements that are given.
    pub fn size(&self) -> u32 {
        u32::try_from(self.stride * self.elements.len() as u64).unwrap_or(u32::MAX)
    }

    /// Stores the values in the buffer's zeros.
    pub fn write(&self, bytes: &mut [u8]) -> Result<()> {
        if bytes.len() < self.size() as usize {
            let message = format!(
                "these take {} bytes, but `size` is {}",
                self.size(),
                bytes.len()
            );
            let error = self.node.error(message);
            return Err(error.help("leave `size` out").into());
        }
        let mut writer = Writer {
            bytes,
            indices: FxHashMap::default(),
        };
        for (index, element) in (0..).zip(&self.elements) {
            let layout = self.layout;
            writer.array(element, layout, &layout.dimensions, index * self.stride)?;
        }
        Ok(())
    }
}

/// In each method, `shift` is how far the member lies past its own offset, for the indices of the
/// arrays around it.
struct Writer<'a, 'b> {
    bytes: &'b mut [u8],
    /// For each struct that was met, by its address, its members by name.
    indices: FxHashMap<*const Member, FxHashMap<&'a str, &'a Member>>,
}

impl<'a> Writer<'a, '_> {
    /// Writes as much of a member as has these last of its dimensions.
    fn array(
        &mut self,
        node: &Node,
        member: &'a Member,
        lengths: &[u32],
        shift: u64,
    ) -> Result<()> {
        let Some((&length, inner)) = lengths.split_first() else {
            return match member.numbers {
                Some(numbers) => self.numbers(node, member, numbers, shift),
                None => self.structure(node, member, shift),
            };
        };
        if !node.is_array() {
            let message = format!("expected a list of up to {length} elements");
            return Err(node.error(message).into());
        }
        let times = |stride: u64, &length: &u32| stride.saturating_mul(length.into());
        let stride = inner.iter().fold(member.stride.into(), times);
        for (index, item) in (0_u64..).zip(node.items(length as usize)?) {
            let shift = shift.saturating_add(index.saturating_mul(stride));
            self.array(&item, member, inner, shift)?;
        }
        Ok(())
    }

    /// A struct is an object, or a list of its fields in their order.
    fn structure(&mut self, node: &Node, parent: &'a Member, shift: u64) -> Result<()> {
        if node.is_array() {
            let items = list(node, parent.members.len(), "fields", parent)?;
            for (item, member) in items.iter().zip(&parent.members) {
                self.array(item, member, &member.dimensions, shift)?;
            }
            return Ok(());
        }
        let mut given = FxHashSet::default();
        for (key, value) in node.entries()? {
            let by_name = self.indices.entry(parent).or_insert_with(|| {
                let named = parent.members.iter().filter(|inner| !inner.name.is_empty());
                named.map(|inner| (&*inner.name, inner)).collect()
            });
            let Some(&member) = by_name.get(&*key) else {
                let error = value.error("there is no such member");
                return Err(error.help(remedy(&key, parent)).into());
            };
            if !given.insert(key) {
                return Err(value.error("this member is given twice").into());
            }
            self.array(&value, member, &member.dimensions, shift)?;
        }
        Ok(())
    }

    /// A matrix is a list of its rows, in whichever order memory holds it.
    fn numbers(
        &mut self,
        node: &Node,
        member: &Member,
        numbers: Numbers,
        shift: u64,
    ) -> Result<()> {
        let start = shift.saturating_add(member.offset.into());
        let (rows, columns) = numbers.shape();
        let rows = match (numbers.matrix, numbers.length) {
            (None, None) => return self.component(node, member, numbers, start),
            (None, Some(_)) => vec![node.clone()],
            (Some(_), _) => list(node, rows as usize, "rows", member)?,
        };
        for (row, node) in (0..).zip(&rows) {
            for (column, value) in (0..).zip(list(node, columns as usize, "values", member)?) {
                let offset = start.saturating_add(numbers.offset_of(row, column).into());
                self.component(&value, member, numbers, offset)?;
            }
        }
        Ok(())
    }

    fn component(&mut self, node: &Node, member: &Member, numbers: Numbers, at: u64) -> Result<()> {
        let Some(mut bits) = parse(node.number_text(), numbers) else {
            let message = match numbers.bits {
                Some([_, width]) => format!("this is no {} of {width} bits", member.type_name),
                None if numbers.shape() == (1, 1) => format!("this is no {}", member.type_name),
                None => format!("this is no component of a {}", member.type_name),
            };
            return Err(node.error(message).into());
        };
        let size = numbers.bytes as usize;
        if let Some([first, _]) = numbers.bits {
            bits = bits.wrapping_shl(first) | scalar::read(self.bytes, at, size).unwrap_or(0);
        }
        scalar::write(self.bytes, at, size, bits);
        Ok(())
    }
}

/// The items of a list that must have `count` of `what`.
fn list<'a>(node: &Node<'a>, count: usize, what: &str, member: &Member) -> Result<Vec<Node<'a>>> {
    let expected = format!("a {} takes a list of {count} {what}", member.type_name);
    if !node.is_array() {
        return Err(node.error(expected).into());
    }
    match node.length()? {
        found if found == count => node.items(count),
        found => Err(node.error(format!("{expected}, not {found}")).into()),
    }
}

/// The bits of one component, unless it cannot hold the value.
fn parse(text: &str, numbers: Numbers) -> Option<u64> {
    let full_width = numbers.bytes * 8;
    let width = numbers.bits.map_or(full_width, |[_, width]| width);
    let read = |letter| Format::named(&format!("{letter}{full_width}"))?.parse(text);
    let unsigned = || read('u').filter(|&bits| bits <= low_bits(width));
    let signed = || {
        let bits = read('i')?;
        let fits = ir::sign_extend(bits, width) == ir::sign_extend(bits, full_width);
        fits.then_some(bits & low_bits(width))
    };
    match (numbers.kind(), text) {
        (Kind::Bool | Kind::Bits, "true") => Some(1),
        (Kind::Bool | Kind::Bits, "false") => Some(0),
        (Kind::Bool | Kind::Unsigned, _) => unsigned(),
        (Kind::Signed, _) => signed(),
        (Kind::Bits, _) => unsigned().or_else(signed),
        (Kind::Float, _) => read('f'),
    }
}

/// The remedy for a key that names no member of `parent`.
fn remedy(key: &str, parent: &Member) -> String {
    let names = parent.members.iter().map(|member| &*member.name);
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    if let Some(meant) = nearest(key, &mut names.iter().copied()) {
        return format!("did you mean `{meant}`?");
    }
    match names.len() {
        0 => "the container has no names for these members, so list their values in order".into(),
        1..=LISTED_NAMES => format!("the members are `{}`", names.join("`, `")),
        _ => "`inspect` lists the members".into(),
    }
}
