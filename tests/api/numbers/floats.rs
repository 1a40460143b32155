//! Float intrinsics without fast-math flags, at zeros, infinities, NaNs and ties.

use super::{evaluate, pairs};

const SPECIAL: [f32; 10] = [
    0.0,
    0.25,
    0.5,
    1.0,
    2.0,
    2.5,
    3.0,
    16777216.0,
    f32::INFINITY,
    f32::NAN,
];

fn special_cases() -> Vec<[f32; 3]> {
    let bits: Vec<u128> = SPECIAL
        .iter()
        .flat_map(|&size| [size, -size])
        .map(|value| value.to_bits().into())
        .collect();
    pairs(&bits)
        .into_iter()
        .map(|case| case.map(|bits| f32::from_bits(bits as u32)))
        .collect()
}

/// Zeros must have the right sign. Other finite results may differ by the fraction `tolerance`.
fn check(code: &str, cases: &[[f32; 3]], tolerance: f32, expected: impl Fn([f32; 3]) -> f32) {
    let operands: Vec<_> = cases
        .iter()
        .map(|case| case.map(|value| value.to_bits().into()))
        .collect();
    for (&case, bits) in cases
        .iter()
        .zip(evaluate("float", code, "float", &operands))
    {
        let got = f32::from_bits(bits as u32);
        let want = expected(case);
        let is_same = got.to_bits() == want.to_bits() || (got.is_nan() && want.is_nan());
        let is_close = want.is_normal() && (got - want).abs() <= tolerance * want.abs();
        assert!(
            is_same || is_close,
            "{code} of {case:?} is {got:?}, expected {want:?}"
        );
    }
}

fn binary(name: &str) -> String {
    format!("%r = call float @llvm.{name}(float %a, float %b)")
}

#[test]
fn pow_and_atan2_are_those_of_c() {
    check(&binary("pow"), &special_cases(), 1e-5, |[a, b, _]| {
        a.powf(b)
    });
    check(&binary("atan2"), &special_cases(), 1e-5, |[a, b, _]| {
        a.atan2(b)
    });
}

#[test]
fn minima_and_maxima_order_zeros() {
    let lesser = |a: f32, b: f32| if a.total_cmp(&b).is_lt() { a } else { b };
    let greater = |a: f32, b: f32| if a.total_cmp(&b).is_gt() { a } else { b };
    let has_nan = |a: f32, b: f32| a.is_nan() || b.is_nan();
    let cases = special_cases();
    check(&binary("minimum"), &cases, 0.0, |[a, b, _]| {
        if has_nan(a, b) {
            f32::NAN
        } else {
            lesser(a, b)
        }
    });
    check(&binary("maximum"), &cases, 0.0, |[a, b, _]| {
        if has_nan(a, b) {
            f32::NAN
        } else {
            greater(a, b)
        }
    });
    check(&binary("minimumnum"), &cases, 0.0, |[a, b, _]| {
        if has_nan(a, b) {
            a.min(b)
        } else {
            lesser(a, b)
        }
    });
    check(&binary("maximumnum"), &cases, 0.0, |[a, b, _]| {
        if has_nan(a, b) {
            a.max(b)
        } else {
            greater(a, b)
        }
    });
}

#[test]
fn signs_rounding_and_remainders_are_exact() {
    let mut cases = special_cases();
    cases.extend([
        [1e30, 7.0, 0.0],
        [0.49999997, 1e-30, 0.0],
        [f32::MAX, 1.1, 0.0],
    ]);
    check("%r = frem float %a, %b", &cases, 0.0, |[a, b, _]| a % b);
    check(&binary("copysign"), &cases, 0.0, |[a, b, _]| a.copysign(b));
    check(
        "%r = call float @llvm.round(float %a)",
        &cases,
        0.0,
        |[a, ..]| a.round(),
    );
    check(
        "%r = call float @llvm.canonicalize(float %a)",
        &cases,
        0.0,
        |[a, ..]| a,
    );
    let fraction = "%both = call {float, float} @llvm.modf(float %a)\n%r = extractvalue {float, float} %both, 0";
    check(fraction, &cases, 0.0, |[a, ..]| libm::modff(a).0);
}

#[test]
fn fma_rounds_once() {
    // The product is a tie between two floats, and the addend too small for a double to keep.
    let factor = 1.0 + 2.0_f32.powi(-12);
    let mut cases = special_cases();
    for addend in [1e-30, -1e-30, 0.0] {
        cases.extend([
            [factor, factor, addend],
            [-factor, factor, addend],
            [3.0, 1.0 + f32::EPSILON, addend],
        ]);
    }
    check(
        "%r = call float @llvm.fma(float %a, float %b, float %c)",
        &cases,
        0.0,
        |[a, b, c]| libm::fmaf(a, b, c),
    );

    // 3 * 683 is a tie between the halves 2048 and 2050, and the addend is the least half.
    let code = "%r = call half @llvm.fma(half %a, half %b, half %c)";
    assert_eq!(
        evaluate(
            "half",
            code,
            "half",
            &[[0x4200, 0x6156, 0x0001], [0x4200, 0x6156, 0x8001]]
        ),
        [0x6801, 0x6800]
    );
}

#[test]
fn ldexp_and_frexp_take_subnormal_doubles_and_any_exponent() {
    let values = [
        0.0,
        -0.0,
        1.0,
        -1.5,
        0.5 + f64::EPSILON / 2.0,
        5e-324,
        -3e-310,
        f64::MAX,
        f64::INFINITY,
    ];
    let exponents = [
        0,
        1,
        -1,
        -1023,
        -1024,
        -1074,
        -1075,
        1024,
        2097,
        -2098,
        1 << 32,
        i64::MIN,
        i64::MAX,
    ];
    let mut cases = Vec::new();
    for value in values {
        cases.extend(
            exponents.map(|exponent| [value.to_bits().into(), (exponent as u64).into(), 0]),
        );
    }
    let scale = "%n = bitcast double %b to i64\n%r = call double @llvm.ldexp(double %a, i64 %n)";
    for (case, got) in cases
        .iter()
        .zip(evaluate("double", scale, "double", &cases))
    {
        let exponent = (case[1] as i64).clamp(-5000, 5000) as i32;
        let want = libm::ldexp(f64::from_bits(case[0] as u64), exponent);
        assert_eq!(got, want.to_bits().into(), "ldexp of {case:x?}");
    }

    let split = "%r = call {double, i32} @llvm.frexp(double %a)";
    for (case, got) in cases
        .iter()
        .zip(evaluate("double", split, "{double, i32}", &cases))
    {
        let (fraction, exponent) = libm::frexp(f64::from_bits(case[0] as u64));
        assert_eq!(
            got,
            u128::from(fraction.to_bits()) | u128::from(exponent as u32) << 64,
            "frexp of {case:x?}"
        );
    }
}

#[test]
fn conversions_saturate() {
    let values = [
        0.0,
        -0.9,
        200.7,
        -200.7,
        2147483648.0,
        -3e9,
        1e20,
        -1e30,
        3e38,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    let cases = values.map(|value| [value.to_bits().into(), 0, 0]);
    let convert = |name: &str, ty: &str| {
        evaluate(
            "float",
            &format!("%r = call {ty} @llvm.{name}(float %a)"),
            ty,
            &cases,
        )
    };
    assert_eq!(
        convert("fptosi.sat", "i8"),
        values.map(|value| u128::from(value as i8 as u8))
    );
    assert_eq!(
        convert("fptosi.sat", "i32"),
        values.map(|value| u128::from(value as i32 as u32))
    );
    assert_eq!(
        convert("fptoui.sat", "i64"),
        values.map(|value| u128::from(value as u64))
    );
    assert_eq!(
        convert("fptosi.sat", "i128"),
        values.map(|value| value as i128 as u128)
    );
    assert_eq!(
        convert("fptoui.sat", "i128"),
        values.map(|value| value as u128)
    );
}
