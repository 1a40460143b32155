//! Which types convert to which, and what a conversion costs an overload.

use dxil::ResourceClass;

use source::limits;

use super::object::ObjectKind;
use super::scalar::Scalar;
use super::table::{Type, Types};
use crate::options::Edition;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conversion {
    Identity,
    /// Between scalars, vectors and matrices, lane by lane.
    Numeric,
    /// From a struct to a base, through these fields.
    ToBase(Vec<u32>),
    /// From a `ConstantBuffer<T>` to its `T`.
    Contents,
    /// From an element of a descriptor heap to a resource.
    FromHeap,
    /// To or from an aggregate, component by component. A single component fills them all.
    Flat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Explicitness {
    Implicit,
    Cast,
}

impl Types {
    pub fn conversion(
        &self,
        from: Type,
        to: Type,
        explicitness: Explicitness,
        edition: Edition,
    ) -> Option<Conversion> {
        let is_cast = explicitness == Explicitness::Cast;
        if self.same(from, to) || self.fits_unbounded_array(from, to) {
            return Some(Conversion::Identity);
        }
        if let (Some(source), Some(target)) = (from.numeric(), to.numeric()) {
            let is_scoped = matches!(from, Type::Enum(id, _) if self.enums[id].is_scoped);
            let needs_cast = is_scoped || matches!(to, Type::Enum(..));
            let is_allowed =
                source.shape.lanes_for(target.shape).is_some() && (is_cast || !needs_cast);
            return is_allowed.then_some(Conversion::Numeric);
        }
        if let (Type::Struct(derived), Type::Struct(base)) = (from, to)
            && let Some(path) = self.path_to_base(derived, base)
        {
            return Some(Conversion::ToBase(path));
        }
        if let Some(object) = self.as_object(from) {
            let class = self.as_object(to).and_then(|target| target.kind.class());
            return match (object.kind, class) {
                (ObjectKind::HeapSampler, Some(ResourceClass::Sampler)) => {
                    Some(Conversion::FromHeap)
                }
                (ObjectKind::HeapResource, Some(class)) if class != ResourceClass::Sampler => {
                    Some(Conversion::FromHeap)
                }
                (kind, _) if kind.holds_constants() => self
                    .conversion(object.element, to, explicitness, edition)
                    .map(|_| Conversion::Contents),
                _ => None,
            };
        }
        let is_flat = if is_cast {
            self.casts_flat(from, to)
        } else {
            self.converts_flat(from, to, edition)
        };
        is_flat.then_some(Conversion::Flat)
    }

    /// A parameter such as `Texture2D all[]` takes an array of any length.
    fn fits_unbounded_array(&self, from: Type, to: Type) -> bool {
        let (Some(source), Some(target)) = (self.as_array(from), self.as_array(to)) else {
            return false;
        };
        target.length.is_none()
            && self.as_object(target.element).is_some()
            && self.same(source.element, target.element)
    }

    fn casts_flat(&self, from: Type, to: Type) -> bool {
        if !(from.is_aggregate() || to.is_aggregate()) || from == Type::Void {
            return false;
        }
        if from.numeric().is_some_and(|numeric| numeric.lanes() == 1) {
            return !self.holds_objects(to);
        }
        if self.components(from) < self.components(to) {
            return false;
        }
        let has_only_numbers = !self.holds_objects(from) && !self.holds_objects(to);
        has_only_numbers
            || self.all_components(from, to, |from, to| self.is_component_convertible(from, to))
    }

    /// Before HLSL 2021, two structs of the same components are as good as one type.
    fn converts_flat(&self, from: Type, to: Type, edition: Edition) -> bool {
        let is_struct = |ty| matches!(ty, Type::Struct(_));
        let is_target_unnamed = matches!(to, Type::Struct(id) if self[id].name.is_empty());
        let is_strict = edition >= Edition::Hlsl2021
            && (is_struct(from) || is_struct(to))
            && !is_target_unnamed;
        from.is_aggregate()
            && to.is_aggregate()
            && !is_strict
            && self.components(from) == self.components(to)
            && self.all_components(from, to, |from, to| self.same(from, to))
    }

    fn all_components(&self, from: Type, to: Type, relation: impl Fn(Type, Type) -> bool) -> bool {
        // Only a range of resources is larger, and that is never taken apart.
        if self.components(from).max(self.components(to)) > limits::HLSL_COMPONENTS {
            return false;
        }
        let mut pairs = self.flatten(from).into_iter().zip(self.flatten(to));
        pairs.all(|(from, to)| relation(from, to))
    }

    /// Whether one component may initialize another.
    pub fn is_component_convertible(&self, from: Type, to: Type) -> bool {
        (from.numeric().is_some() && to.numeric().is_some())
            || matches!(
                self.conversion(from, to, Explicitness::Implicit, Edition::default()),
                Some(Conversion::Identity | Conversion::FromHeap)
            )
    }

    /// The cost of passing `from` for `to`, which must convert. The overload with the lowest sum wins.
    pub fn conversion_cost(&self, from: Type, to: Type) -> u64 {
        if self.same(from, to) {
            return 0;
        }
        let mut cost = match self.components(from).cmp(&self.components(to)) {
            std::cmp::Ordering::Less => Penalty::Splat.cost(),
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Greater => Penalty::Truncation.cost(),
        };
        if let (Some(source), Some(target)) = (from.numeric(), to.numeric()) {
            cost += scalar_cost(source.scalar.plain(), target.scalar.plain());
        }
        // An exact match beats all others.
        cost.max(1)
    }
}

/// What counts against an overload, from the least to the worst. One of a worse kind outweighs any
/// number of lesser ones.
#[derive(Clone, Copy)]
enum Penalty {
    Splat = 1,
    Promotion,
    SourcePromotion,
    SignChange,
    SourceSignChange,
    Cast,
    SourceCast,
    Truncation,
}

impl Penalty {
    fn cost(self) -> u64 {
        1 << (7 * self as u32)
    }
}

/// DXC takes a conversion as two steps: from the source to the common type, and on to the target.
fn scalar_cost(from: Scalar, to: Scalar) -> u64 {
    let common = from.combine(to);
    let step = |from: Scalar, to: Scalar, [promotion, sign_change, cast]: [Penalty; 3]| {
        if from == to || from.is_literal_for(to) {
            0
        } else if from.promotes_to(to) {
            promotion.cost()
        } else if from.differs_only_in_sign(to) {
            sign_change.cost()
        } else {
            cast.cost()
        }
    };
    use Penalty::{Cast, Promotion, SignChange, SourceCast, SourcePromotion, SourceSignChange};
    step(
        from,
        common,
        [SourcePromotion, SourceSignChange, SourceCast],
    ) + step(common, to, [Promotion, SignChange, Cast])
}
