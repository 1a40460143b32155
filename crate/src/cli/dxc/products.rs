//! The files that are made of a compiled shader.

use std::path::{Path, PathBuf};

use container::{Container, FourCc, Strippable};
use source::{Code, Diagnostic, Result};

use super::request::Request;

const BYTES_PER_LINE: usize = 12;

/// One file, ready to be written.
pub struct Product {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_binary: bool,
}

impl Product {
    pub fn text(path: &Path, text: impl Into<Vec<u8>>) -> Product {
        Product {
            path: path.into(),
            bytes: text.into(),
            is_binary: false,
        }
    }

    fn binary(path: &Path, bytes: Vec<u8>) -> Product {
        Product {
            path: path.into(),
            bytes,
            is_binary: true,
        }
    }
}

/// All that `request` wants of the container `compiled`.
pub fn products(request: &Request, compiled: &[u8]) -> Result<Vec<Product>> {
    let named = request.debug.named(compiled)?;
    let whole = Container::read(&named)?;
    let root_signature = || {
        let part = part(&whole, container::ROOT_SIGNATURE, "root signature");
        part.map(container::write_root_signature)
    };
    let mut stripped = request.stripped.clone();
    stripped.extend((!request.debug.stays_in_container()).then_some(Strippable::Debug));
    let shipped = container::strip(&named, &stripped)?;

    let mut products = Vec::new();
    if let Some(path) = &request.container {
        let bytes = if request.extracts_root_signature {
            root_signature()?
        } else {
            shipped.clone()
        };
        products.push(Product::binary(path, bytes));
    }
    if let Some(path) = &request.root_signature {
        products.push(Product::binary(path, root_signature()?));
    }
    if let Some(path) = &request.hash {
        let hash = part(&whole, container::HASH, "hash")?;
        products.push(Product::binary(path, hash.to_vec()));
    }
    if let Some(path) = &request.reflection {
        products.push(Product::binary(path, reflection(&whole)?));
    }
    if let Some(path) = request.debug.pdb_path(&whole)? {
        products.push(Product::binary(&path, container::debug::write_pdb(&whole)?));
    }
    if let Some(path) = &request.listing {
        products.push(Product::text(path, listing(&shipped)?));
    }
    if let Some(path) = &request.header {
        let entry = request.options.entry.as_deref().unwrap_or("main");
        let variable = request.variable.clone().unwrap_or(format!("g_{entry}"));
        products.push(Product::text(path, header(&shipped, &variable)?));
    }
    Ok(products)
}

fn part<'a>(whole: &Container<'a>, code: FourCc, name: &str) -> Result<&'a [u8]> {
    let missing = || {
        Diagnostic::error(
            Code::Container,
            format!("the shader has no {name} to write"),
        )
    };
    Ok(whole.part(code).ok_or_else(missing)?.data)
}

/// What `IDxcUtils::CreateReflection` takes in place of a container: STAT with its header, and for a
/// library RDAT after it.
fn reflection(whole: &Container) -> Result<Vec<u8>> {
    let names = part(whole, container::REFLECTION, "reflection")?;
    let functions = whole.part(container::RUNTIME_DATA).map(|part| part.data);
    let mut bytes = Vec::new();
    for (code, data) in [
        (container::REFLECTION, Some(names)),
        (container::RUNTIME_DATA, functions),
    ] {
        if let Some(data) = data {
            bytes.extend([&code[..], &(data.len() as u32).to_le_bytes(), data].concat());
        }
    }
    Ok(bytes)
}

fn listing(bytes: &[u8]) -> Result<String> {
    if Container::read(bytes)?.part(container::DXIL).is_none() {
        return Ok("; The container holds a root signature, and no program.\n".into());
    }
    crate::disassemble(bytes)
}

/// A C header in DXC's layout: the disassembly under `#if 0`, and then the bytes as an array.
fn header(container: &[u8], variable: &str) -> Result<String> {
    let listing = listing(container)?;
    let line = |bytes: &[u8]| {
        let numbers: Vec<String> = bytes.iter().map(|byte| format!("{byte:#04x}")).collect();
        format!("  {}", numbers.join(", "))
    };
    let lines: Vec<String> = container.chunks(BYTES_PER_LINE).map(line).collect();
    let array = format!(
        "const unsigned char {variable}[] = {{\n{}\n}};",
        lines.join(",\n")
    );
    Ok(format!("#if 0\n{listing}\n#endif\n\n{array}\n").replace('\n', "\r\n"))
}
