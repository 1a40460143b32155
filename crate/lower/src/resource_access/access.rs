//! The state that lowers one access. Sibling files add the methods for each kind of resource.

use dxil::analysis::address::Offset;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::Contents;
use dxil::{Dialect, ResourceKind};
use ir::{Builder, TypeId, Types, Value, Values};
use source::{Code, Diagnostic, Result};

use super::place::Place;

pub struct Access<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub intrinsics: &'a mut Intrinsics,
    pub contents: &'a Contents,
    pub has_native_16_bit: bool,
    /// Whether each word moves by an atomic operation, which no driver merges, moves or leaves out.
    pub is_volatile: bool,
    /// What the address is known to be a multiple of. With `None`, each scalar counts as aligned.
    pub alignment: Option<u32>,
    pub dialect: Dialect,
    pub place: Place,
}

impl Access<'_, '_> {
    pub fn kind(&self) -> ResourceKind {
        self.place.kind()
    }

    /// Whether a computed offset may lead into another element.
    pub fn may_leave_element(&self) -> bool {
        self.dialect == Dialect::Llvm
    }

    /// Whether even a misaligned address goes to the GPU as it is, as one of `ByteAddressBuffer` does.
    pub fn keeps_address(&self) -> bool {
        self.dialect == Dialect::Hlsl && self.kind() == ResourceKind::RawBuffer
    }

    /// Whether an `i64` is a number of the source. From LLVM it may be a copy of two words.
    pub fn has_true_i64(&self) -> bool {
        self.dialect == Dialect::Hlsl
    }

    pub fn types(&self) -> &Types {
        &self.builder.module.types
    }

    /// The type of the resource's element, or the struct of a cbuffer.
    pub fn element_type(&self) -> TypeId {
        self.place.handle_type.contents
    }

    /// Whether the computed part of `offset` is known to be a multiple of `unit`.
    pub fn steps_by(&self, offset: &Offset, unit: u32) -> bool {
        let stride = offset.stride(self.builder.module, self.builder.body);
        stride.is_multiple_of(unit)
    }

    /// An error at the access.
    pub fn refuse<T>(&self, message: &str, help: &str) -> Result<T> {
        let error = Diagnostic::error(Code::Resource, message);
        Err(error.at(self.builder.span).help(help).into())
    }

    /// Calls an intrinsic on the handle.
    pub fn call(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Value {
        let args: Values = [self.place.handle].iter().chain(args).copied().collect();
        self.intrinsics.call(self.builder, intrinsic, result, &args)
    }

    /// Calls an intrinsic that gives a `ty` and a status, and drops the status.
    pub fn call_load(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Value {
        let types = &mut self.builder.module.types;
        let result = types.literal_struct(&[ty, TypeId::I1], false);
        let loaded = self.call(intrinsic, result, args);
        self.builder.extract(loaded, 0)
    }
}
