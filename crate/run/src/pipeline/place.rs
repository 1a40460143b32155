//! Where a resource is bound.

use std::fmt;

use dxil::ResourceClass;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bank {
    Registers(ResourceClass),
    ResourceHeap,
    SamplerHeap,
}

/// Each bank, with what stands before and after a number in it.
const SPELLINGS: [(Bank, &str, &str); 6] = [
    (Bank::Registers(ResourceClass::Srv), "t", ""),
    (Bank::Registers(ResourceClass::Uav), "u", ""),
    (Bank::Registers(ResourceClass::CBuffer), "b", ""),
    (Bank::Registers(ResourceClass::Sampler), "s", ""),
    (Bank::ResourceHeap, "ResourceDescriptorHeap[", "]"),
    (Bank::SamplerHeap, "SamplerDescriptorHeap[", "]"),
];

impl Bank {
    pub fn is_heap(self) -> bool {
        !matches!(self, Bank::Registers(_))
    }

    pub fn holds_samplers(self) -> bool {
        matches!(
            self,
            Bank::Registers(ResourceClass::Sampler) | Bank::SamplerHeap
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub bank: Bank,
    pub space: u32,
    pub register: u32,
}

impl Place {
    /// Reads a register as HLSL spells it.
    pub fn parse(register: &str, space: u32) -> Option<Place> {
        SPELLINGS.iter().find_map(|&(bank, before, after)| {
            let register = register
                .strip_prefix(before)?
                .strip_suffix(after)?
                .parse()
                .ok()?;
            Some(Place {
                bank,
                space,
                register,
            })
        })
    }

    pub fn register_name(self) -> String {
        let (_, before, after) = SPELLINGS
            .iter()
            .find(|row| row.0 == self.bank)
            .unwrap_or(&SPELLINGS[0]);
        format!("{before}{}{after}", self.register)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.register_name())?;
        if self.space == 0 {
            Ok(())
        } else {
            write!(formatter, ", space{}", self.space)
        }
    }
}
