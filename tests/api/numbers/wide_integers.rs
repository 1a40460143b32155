//! Integers of more than 64 bits.

use super::{Operands, evaluate, pairs};

/// One with a single bit in its last limb, one with spare bits there, and one with none.
const WIDTHS: [Width; 3] = [Width(65), Width(112), Width(128)];

#[derive(Clone, Copy)]
struct Width(u32);

impl Width {
    fn wrap(self, value: u128) -> u128 {
        value & u128::MAX >> (128 - self.0)
    }

    fn signed(self, value: u128) -> i128 {
        (value << (128 - self.0)) as i128 >> (128 - self.0)
    }

    fn cases(self) -> Vec<Operands> {
        let sign = 1 << (self.0 - 1);
        let noise = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834;
        let values = [
            0,
            1,
            37,
            64,
            u64::MAX.into(),
            sign - 1,
            sign,
            u128::MAX,
            noise,
            noise >> 90,
        ];
        pairs(&values.map(|value| self.wrap(value)))
    }

    /// `T` in the code stands for the type. Operands for which `expected` gives nothing make
    /// poison.
    fn check(self, code: &str, expected: impl Fn(Operands) -> Option<u128>) {
        let ty = format!("i{}", self.0);
        let code = code.replace('T', &ty);
        let cases: Vec<Operands> = self
            .cases()
            .into_iter()
            .filter(|&case| expected(case).is_some())
            .collect();
        assert!(!cases.is_empty(), "{code} has no operands");
        for (&case, got) in cases.iter().zip(evaluate(&ty, &code, &ty, &cases)) {
            assert_eq!(
                Some(got),
                expected(case).map(|want| self.wrap(want)),
                "{code} of {case:x?}"
            );
        }
    }
}

#[test]
fn arithmetic_and_shifts() {
    for width in WIDTHS {
        let signed = |value| width.signed(value);
        let amount = |value: u128| (value < width.0.into()).then_some(value as u32);
        width.check("%r = add T %a, %b", |[a, b, _]| Some(a.wrapping_add(b)));
        width.check("%r = sub T %a, %b", |[a, b, _]| Some(a.wrapping_sub(b)));
        width.check("%r = mul T %a, %b", |[a, b, _]| Some(a.wrapping_mul(b)));
        width.check("%r = xor T %a, -18446744073709551615", |[a, ..]| {
            Some(a ^ -18446744073709551615_i128 as u128)
        });
        width.check("%r = shl T %a, %b", |[a, b, _]| Some(a << amount(b)?));
        width.check("%r = lshr T %a, %b", |[a, b, _]| Some(a >> amount(b)?));
        width.check("%r = ashr T %a, %b", |[a, b, _]| {
            Some((signed(a) >> amount(b)?) as u128)
        });
    }
}

#[test]
fn division() {
    for width in [Width(65), Width(128)] {
        let signed = |value| width.signed(value);
        width.check("%r = udiv T %a, %b", |[a, b, _]| a.checked_div(b));
        width.check("%r = urem T %a, %b", |[a, b, _]| a.checked_rem(b));
        width.check("%r = sdiv T %a, %b", |[a, b, _]| {
            Some(signed(a).checked_div(signed(b))? as u128)
        });
        width.check("%r = srem T %a, %b", |[a, b, _]| {
            Some(signed(a).checked_rem(signed(b))? as u128)
        });
    }
}

#[test]
fn comparisons() {
    for width in WIDTHS {
        let orders = [
            ("lt", [true, false, false]),
            ("le", [true, true, false]),
            ("gt", [false, false, true]),
        ];
        for (name, outcomes) in orders {
            let holds =
                |order: std::cmp::Ordering| Some(outcomes[(order as i32 + 1) as usize].into());
            let code = |sign: &str| {
                format!("%holds = icmp {sign}{name} T %a, %b\n%r = zext i1 %holds to T")
            };
            width.check(&code("u"), |[a, b, _]| holds(a.cmp(&b)));
            width.check(&code("s"), |[a, b, _]| {
                holds(width.signed(a).cmp(&width.signed(b)))
            });
        }
        width.check(
            "%same = icmp eq T %a, %b\n%r = select i1 %same, T %c, T %a",
            |[a, b, c]| Some(if a == b { c } else { a }),
        );
        width.check("%r = call T @llvm.scmp(T %a, T %b)", |[a, b, _]| {
            Some(width.signed(a).cmp(&width.signed(b)) as u128)
        });
        width.check("%r = call T @llvm.umin(T %a, T %b)", |[a, b, _]| {
            Some(a.min(b))
        });
    }
}

#[test]
fn casts() {
    for width in WIDTHS {
        let signed = |value| width.signed(value);
        width.check("%n = trunc T %a to i8\n%r = sext i8 %n to T", |[a, ..]| {
            Some(a as i8 as u128)
        });
        width.check(
            "%n = trunc T %a to i40\n%r = sext i40 %n to T",
            |[a, ..]| Some(Width(40).signed(a) as u128),
        );
        let high_half = "%x = zext T %a to i256\n%y = sext T -1 to i256\n%p = mul i256 %x, %y\n%h = ashr i256 %p, 200";
        width.check(
            &format!("{high_half}\n%r = trunc i256 %h to T"),
            |[a, ..]| Some(if a == 0 { 0 } else { u128::MAX }),
        );
        width.check(
            "%f = uitofp T %a to float\n%n = bitcast float %f to i32\n%r = zext i32 %n to T",
            |[a, ..]| Some((a as f32).to_bits().into()),
        );
        width.check(
            "%f = sitofp T %a to double\n%n = bitcast double %f to i64\n%r = zext i64 %n to T",
            |[a, ..]| Some((signed(a) as f64).to_bits().into()),
        );
        width.check(
            "%f = sitofp T %a to double\n%h = fmul double %f, 0.5\n%r = fptosi double %h to T",
            |[a, ..]| Some((signed(a) as f64 * 0.5) as i128 as u128),
        );
    }
    let swap_halves = "%v = bitcast T %a to <2 x double>
        %w = shufflevector <2 x double> %v, <2 x double> poison, <2 x i32> <i32 1, i32 0>
        %r = bitcast <2 x double> %w to T";
    Width(128).check(swap_halves, |[a, ..]| Some(a.rotate_left(64)));
}

#[test]
fn intrinsics() {
    for width in WIDTHS {
        let spare = 128 - width.0;
        width.check("%r = call T @llvm.abs(T %a, i1 false)", |[a, ..]| {
            Some(width.signed(a).unsigned_abs())
        });
        width.check("%r = call T @llvm.ctpop(T %a)", |[a, ..]| {
            Some(a.count_ones().into())
        });
        width.check("%r = call T @llvm.ctlz(T %a, i1 false)", |[a, ..]| {
            Some((a.leading_zeros() - spare).into())
        });
        width.check("%r = call T @llvm.cttz(T %a, i1 false)", |[a, ..]| {
            Some(a.trailing_zeros().min(width.0).into())
        });
        width.check("%r = call T @llvm.bitreverse(T %a)", |[a, ..]| {
            Some(a.reverse_bits() >> spare)
        });
        width.check("%r = call T @llvm.fshl(T %a, T %b, T %c)", |[a, b, c]| {
            let amount = (c % u128::from(width.0)) as u32;
            Some(a << amount | b >> 1 >> (width.0 - 1 - amount))
        });
        width.check("%r = call T @llvm.usub.sat(T %a, T %b)", |[a, b, _]| {
            Some(a.saturating_sub(b))
        });
        width.check("%r = call T @llvm.sadd.sat(T %a, T %b)", |[a, b, _]| {
            let sum = width.signed(a).saturating_add(width.signed(b));
            Some(sum.clamp(i128::MIN >> spare, i128::MAX >> spare) as u128)
        });
        let overflows = "%both = call {T, i1} @llvm.smul.with.overflow(T %a, T %b)
            %flag = extractvalue {T, i1} %both, 1
            %r = zext i1 %flag to T";
        width.check(overflows, |[a, b, _]| {
            let product = width.signed(a).checked_mul(width.signed(b));
            Some(
                product
                    .is_none_or(|product| width.signed(product as u128) != product)
                    .into(),
            )
        });
    }
    Width(112).check("%r = call T @llvm.bswap(T %a)", |[a, ..]| {
        Some(a.swap_bytes() >> 16)
    });
}

#[test]
fn phis_switches_vectors_and_memory() {
    for width in WIDTHS {
        let control = "br label %start
        start:
          br label %loop
        loop:
          %power = phi T [ 1, %start ], [ %next, %loop ]
          %round = phi i32 [ 1, %start ], [ %count, %loop ]
          %next = mul T %power, %a
          %count = add i32 %round, 1
          %more = icmp ult i32 %round, 3
          br i1 %more, label %loop, label %pick
        pick:
          switch T %b, label %end [ T -1, label %other  T 18446744073709551615, label %other ]
        other:
          br label %end
        end:
          %r = phi T [ %next, %pick ], [ %c, %other ]";
        let is_case = |b| b == width.wrap(u128::MAX) || b == u64::MAX.into();
        width.check(control, |[a, b, c]| {
            Some(if is_case(b) { c } else { a.wrapping_pow(3) })
        });

        let vectors = "%v = insertelement <2 x T> <T 5, T -7>, T %a, i32 0
          %sum = add <2 x T> %v, <T -1, T -2>
          %lane = and T %b, 1
          %r = extractelement <2 x T> %sum, T %lane";
        width.check(vectors, |[a, b, _]| {
            Some(if b & 1 == 0 {
                a.wrapping_sub(1)
            } else {
                -9_i128 as u128
            })
        });
    }

    let memory = "%array = alloca [8 x T]
          call void @llvm.memset(ptr %array, i8 -1, i32 128, i1 false)
          %i = and T %b, 7
          %j = and T %c, 7
          %to = getelementptr T, ptr %array, T %i
          store T %a, ptr %to
          %from = getelementptr T, ptr %array, T %j
          %r = load T, ptr %from";
    Width(128).check(memory, |[a, b, c]| {
        Some(if b & 7 == c & 7 { a } else { u128::MAX })
    });
}
