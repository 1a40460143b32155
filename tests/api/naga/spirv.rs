//! SPIR-V, which these tests assemble word by word.

use dxil_prep::{Options, compile, compile_bytes};

use super::{computed, named};

const MAIN: u32 = u32::from_le_bytes(*b"main");
const ONE: u32 = 1.0_f32.to_bits();

/// A compute shader that adds specialization constant 7, by default 1, so many times to the first
/// float of binding 0.
fn adding(times: u32) -> Vec<u32> {
    let [
        void,
        function,
        float,
        int,
        block,
        to_block,
        to_float,
        buffer,
        zero,
        step,
        main,
        label,
        cell,
        first,
    ] = std::array::from_fn(|index| index as u32 + 1);
    let mut words = vec![0x0723_0203, 0x1_0300, 0, first + times + 1, 0];
    let mut add = |opcode: u32, operands: &[u32]| {
        words.push((operands.len() as u32 + 1) << 16 | opcode);
        words.extend(operands);
    };
    add(17, &[1]); // OpCapability Shader
    add(14, &[0, 1]); // OpMemoryModel
    add(15, &[5, main, MAIN, 0]); // OpEntryPoint
    add(16, &[main, 17, 1, 1, 1]); // OpExecutionMode LocalSize
    add(71, &[step, 1, 7]); // OpDecorate SpecId
    add(71, &[block, 2]); // OpDecorate Block
    add(71, &[buffer, 34, 0]); // OpDecorate DescriptorSet
    add(71, &[buffer, 33, 0]); // OpDecorate Binding
    add(72, &[block, 0, 35, 0]); // OpMemberDecorate Offset
    add(19, &[void]); // OpTypeVoid
    add(33, &[function, void]); // OpTypeFunction
    add(22, &[float, 32]); // OpTypeFloat
    add(21, &[int, 32, 1]); // OpTypeInt
    add(30, &[block, float]); // OpTypeStruct
    add(32, &[to_block, 12, block]); // OpTypePointer
    add(32, &[to_float, 12, float]); // OpTypePointer
    add(59, &[to_block, buffer, 12]); // OpVariable
    add(43, &[int, zero, 0]); // OpConstant
    add(50, &[float, step, ONE]); // OpSpecConstant
    add(54, &[void, main, 0, function]); // OpFunction
    add(248, &[label]); // OpLabel
    add(65, &[to_float, cell, buffer, zero]); // OpAccessChain
    add(61, &[float, first, cell]); // OpLoad
    for sum in first..first + times {
        add(129, &[float, sum + 1, sum, step]); // OpFAdd
    }
    add(62, &[cell, first + times]); // OpStore
    add(253, &[]); // OpReturn
    add(56, &[]); // OpFunctionEnd
    words
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().copied().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn it_is_known_by_its_first_bytes_in_either_order_and_takes_constants_by_id() {
    let mut options = Options::default();
    options.overrides = vec![("7".into(), "0.5".into())];
    let swapped: Vec<u32> = adding(2).into_iter().map(u32::swap_bytes).collect();
    for words in [adding(2), swapped] {
        // Each of six groups adds twice.
        assert_eq!(computed(&bytes(&words), &options, "")[0], 6.0);
    }
}

#[test]
fn a_long_sum_does_not_become_one_expression() {
    assert_eq!(
        computed(&bytes(&adding(2000)), &Options::default(), "")[0],
        12_000.0
    );
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let whole = bytes(&adding(1));
    for length in 0..whole.len() {
        let error = compile_bytes(&whole[..length], &named("a.spv")).unwrap_err();
        let fault = &error.diagnostics()[0];
        assert!(
            length < 4
                || fault.message == "the SPIR-V is cut short" && fault.offset.unwrap() <= length,
            "{error}"
        );
    }
    assert!(
        compile("", &named("a.spv"))
            .unwrap_err()
            .to_string()
            .contains("give its bytes")
    );
}

#[test]
fn no_change_to_one_word_panics() {
    let words = adding(1);
    let mut refused = 0;
    for at in 0..words.len() {
        for change in [1, 2, u32::MAX] {
            let mut changed = words.clone();
            changed[at] = changed[at].wrapping_add(change);
            refused +=
                usize::from(dxil_prep::translate(&bytes(&changed), &named("a.spv")).is_err());
        }
    }
    assert!(refused > words.len());
}
