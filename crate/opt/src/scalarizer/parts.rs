//! The scalars that stand for each vector, array and struct of one function.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use dxil::analysis::leaves::{leaves, members_in_memory, put_together, take_apart};
use ir::*;
use source::Result;

#[inline]
pub fn is_composite(types: &Types, ty: TypeId) -> bool {
    matches!(
        types[ty],
        Type::Vector { .. } | Type::Array { .. } | Type::Struct { .. }
    )
}

/// The type of each scalar, in order.
pub fn scalar_types(builder: &Builder, ty: TypeId) -> Result<Vec<TypeId>> {
    let types = &builder.module.types;
    let mut list = Vec::new();
    for leaf in leaves(builder.module, ty, builder.span)? {
        list.resize(
            list.len() + types.lanes(leaf.ty).unwrap_or(1) as usize,
            types.scalar(leaf.ty),
        );
    }
    Ok(list)
}

pub struct Parts {
    pool: Vec<Value>,
    /// For the instructions that were split, by id.
    of_split: Vec<Option<(u32, u32)>>,
    /// For constants, and for values that stay whole once they have been read.
    of_whole: FxHashMap<Value, (u32, u32)>,
    /// Where each field of a struct starts among its scalars, and last their number.
    field_starts: FxHashMap<TypeId, Vec<usize>>,
    /// The type that was taken apart last, and its number of leaves.
    last_aggregate: (TypeId, usize),
    /// Scalars and operands that take room without being instructions.
    spent: usize,
}

impl Index<usize> for Parts {
    type Output = Value;

    #[inline]
    fn index(&self, at: usize) -> &Value {
        &self.pool[at]
    }
}

impl Parts {
    pub fn new(body: &Body) -> Parts {
        let (of_whole, field_starts) = Default::default();
        let (pool, of_split) = (
            Vec::with_capacity(body.inst_count() * 4),
            vec![None; body.inst_count()],
        );
        Parts {
            pool,
            of_split,
            of_whole,
            field_starts,
            last_aggregate: (TypeId::VOID, 0),
            spent: 0,
        }
    }

    #[inline]
    fn split_range(&self, value: Value) -> Option<(u32, u32)> {
        *self.of_split.get(value.as_inst()?.index())?
    }

    pub fn is_split(&self, value: Value) -> bool {
        self.split_range(value).is_some()
    }

    pub fn stays_whole(&self, value: Value) -> bool {
        value.as_const().is_none() && !self.is_split(value)
    }

    pub fn spend(&mut self, builder: &Builder, scalars: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(scalars);
        builder.check_growth_by(self.spent / 2)
    }

    fn add(&mut self, builder: &Builder, scalars: &[Value]) -> Result<(u32, u32)> {
        self.spend(builder, scalars.len())?;
        self.pool.extend_from_slice(scalars);
        Ok((
            (self.pool.len() - scalars.len()) as u32,
            self.pool.len() as u32,
        ))
    }

    /// Records the scalars of an instruction that is split.
    pub fn define(&mut self, builder: &Builder, inst: InstId, scalars: &[Value]) -> Result<()> {
        self.of_split[inst.index()] = Some(self.add(builder, scalars)?);
        Ok(())
    }

    /// The same, where they are the instructions with these ids.
    pub fn define_new(&mut self, builder: &Builder, inst: InstId, ids: Range<usize>) -> Result<()> {
        self.spend(builder, ids.len())?;
        let start = self.pool.len() as u32;
        self.pool.extend(ids.map(|id| Value::from(InstId::new(id))));
        self.of_split[inst.index()] = Some((start, self.pool.len() as u32));
        Ok(())
    }

    /// Where the scalars of any value are. Those of one that stays whole are extracted once, where
    /// it is defined.
    #[inline]
    pub fn range(&mut self, builder: &mut Builder, value: Value) -> Result<Range<usize>> {
        let (start, end) = match self.split_range(value) {
            Some(range) => range,
            None => self.extract_all(builder, value)?,
        };
        Ok(start as usize..end as usize)
    }

    /// Where the scalars of an operand start, and 1; or for a scalar, where it is, and 0.
    #[inline]
    pub fn start_or_repeat(
        &mut self,
        builder: &mut Builder,
        value: Value,
    ) -> Result<(usize, usize)> {
        if self.is_split(value) || is_composite(&builder.module.types, builder.type_of(value)) {
            return Ok((self.range(builder, value)?.start, 1));
        }
        self.pool.push(value);
        Ok((self.pool.len() - 1, 0))
    }

    pub fn list(&mut self, builder: &mut Builder, value: Value) -> Result<Values> {
        let range = self.range(builder, value)?;
        Ok(Values::from_slice(&self.pool[range]))
    }

    fn extract_all(&mut self, builder: &mut Builder, value: Value) -> Result<(u32, u32)> {
        if let Some(&range) = self.of_whole.get(&value) {
            return Ok(range);
        }
        let (ty, position) = (builder.type_of(value), builder.position);
        match value.as_inst() {
            Some(inst) => builder.position = builder.body.after(inst),
            None => _ = builder.at_function_start(),
        }
        let mut scalars = Values::new();
        if builder.module.types.is_aggregate(ty) {
            if self.last_aggregate.0 != ty {
                self.last_aggregate = (ty, leaves(builder.module, ty, builder.span)?.len());
            }
            let mut parts = Vec::with_capacity(self.last_aggregate.1);
            take_apart(builder, value, &mut parts);
            for part in parts {
                builder.check_growth()?;
                match builder.module.types.lanes(builder.type_of(part)) {
                    Some(_) => scalars.append(&mut builder.lanes(part)),
                    None => scalars.push(part),
                }
            }
        } else {
            scalars = builder.lanes(value);
        }
        builder.position = position;
        let range = self.add(builder, &scalars)?;
        self.of_whole.insert(value, range);
        Ok(range)
    }

    /// Builds a value that was split again.
    pub fn rebuild(&mut self, builder: &mut Builder, value: Value) -> Result<Value> {
        let (ty, range) = (builder.type_of(value), self.range(builder, value)?);
        let mut scalars = &self.pool[range];
        if !builder.module.types.is_aggregate(ty) {
            return Ok(builder.compose(ty, scalars));
        }
        let mut parts = Vec::new();
        for leaf in leaves(builder.module, ty, builder.span)? {
            let lanes =
                scalars.split_off(..builder.module.types.lanes(leaf.ty).unwrap_or(1) as usize);
            parts.push(builder.compose(leaf.ty, lanes.unwrap_or_default()));
        }
        Ok(put_together(builder, ty, &mut parts.into_iter()))
    }

    /// The scalars that `extractvalue` picks.
    pub fn member(
        &mut self,
        builder: &mut Builder,
        whole: Value,
        path: &[Value],
    ) -> Result<Values> {
        let start = self.range(builder, whole)?.start;
        let within = self.member_range(builder.module, builder.type_of(whole), path);
        Ok(Values::from_slice(&self.pool[start..][within]))
    }

    /// Records the result of the `insertvalue` `inst`. A chain of them shares one list, and so
    /// takes linear time.
    pub fn insert_member(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        whole: Value,
        member: Value,
        path: &[Value],
    ) -> Result<()> {
        let (start, end) = match self
            .split_range(whole)
            .filter(|_| builder.body.only_use(whole).is_some())
        {
            Some(range) => range,
            None => self
                .list(builder, whole)
                .and_then(|scalars| self.add(builder, &scalars))?,
        };
        let within = self.member_range(builder.module, builder.type_of(whole), path);
        let scalars = match is_composite(&builder.module.types, builder.type_of(member)) {
            true => self.list(builder, member)?,
            false => smallvec![member],
        };
        self.pool[start as usize..][within]
            .iter_mut()
            .zip(scalars)
            .for_each(|(old, new)| *old = new);
        self.of_split[inst.index()] = Some((start, end));
        Ok(())
    }

    /// Where a member lies among the scalars of `ty`, which has passed [`leaves`].
    fn member_range(&mut self, module: &Module, mut ty: TypeId, path: &[Value]) -> Range<usize> {
        let mut start = 0;
        for &index in path {
            let index = module.as_int(index).unwrap_or(0);
            let member = module.types.member(ty, index).unwrap_or(ty);
            start += match module.types[ty] {
                Type::Struct { .. } => self.field_starts(module, ty)[index as usize],
                _ => self.count(module, member) * index as usize,
            };
            ty = member;
        }
        start..start + self.count(module, ty)
    }

    fn count(&mut self, module: &Module, ty: TypeId) -> usize {
        match module.types[ty] {
            Type::Vector { lanes, .. } => lanes as usize,
            Type::Array { length: 0, .. } => 0,
            Type::Array { element, length } => self.count(module, element) * length as usize,
            Type::Struct { ref fields, .. } => self.field_starts(module, ty)[fields.len()],
            _ => members_in_memory(module, ty).unwrap_or(1) as usize,
        }
    }

    fn field_starts(&mut self, module: &Module, ty: TypeId) -> &[usize] {
        if !self.field_starts.contains_key(&ty) {
            let mut starts = vec![0];
            for (index, &field) in module.types.fields(ty).iter().enumerate() {
                starts.push(starts[index] + self.count(module, field));
            }
            self.field_starts.insert(ty, starts);
        }
        &self.field_starts[&ty]
    }
}
