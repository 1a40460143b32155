//! What the targets share: the checks on a result, and a mutator that keeps most text valid.

use dxil_prep::{Error, Options, RunOptions};

/// The value, if there is one. An error must be fit to show.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.render("input").contains(": error: ")))
        .ok()
}

/// Text that we wrote must be read back, and then be written the same.
pub fn check_reads_back(text: &str) {
    // A module with nothing in it prints as an empty file, which is refused as a likely mistake.
    if text.trim().is_empty() {
        return;
    }
    let reprint = |text: &str| match dxil_prep::opt(text, &[], &Options::default()) {
        Ok(output) => String::from_utf8(output.bytes).unwrap(),
        Err(error) => panic!("our own text is refused: {error}"),
    };
    let printed = reprint(text);
    let again = reprint(&printed);
    assert_eq!(
        printed
            .lines()
            .zip(again.lines())
            .find(|(first, second)| first != second),
        None
    );
}

/// Steps enough to reach most of a shader, and no more.
const BRIEF_STEPS: u64 = 5_000;

fn brief() -> RunOptions {
    let mut options = RunOptions::default();
    options.max_steps = BRIEF_STEPS;
    options
}

/// Runs one shader of any stage.
pub fn run_briefly(container: &[u8], pipeline: &str) {
    accepted(dxil_prep::run(container, pipeline, &brief()));
}

/// Draws with two shaders. Whatever their formats and sizes, the targets must convert to pictures.
pub fn draw_briefly(vertex: &[u8], pixel: &[u8], pipeline: &str) {
    if let Some(drawn) = accepted(dxil_prep::draw(vertex, pixel, pipeline, &brief())) {
        assert!(
            drawn
                .outputs
                .iter()
                .all(|target| target.picture().is_some())
        );
    }
}

/// Words that can stand for one another.
const FAMILIES: &[&str] = &[
    "0 1 2 3 4 5 8 16 31 32 33 63 64 255 1024 65536 -1 -2 2147483647 -2147483648 4294967295 9223372036854775807 undef poison",
    "i1 i3 i8 i16 i32 i33 i64 i128 half float double ptr",
    "add sub mul udiv sdiv urem srem shl lshr ashr and or xor",
    "fadd fsub fmul fdiv frem",
    "trunc zext sext bitcast fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr addrspacecast",
    "eq ne ugt uge ult ule sgt sge slt sle",
    "0.0 -0.0 1.0 0x7FF0000000000000 0x7FF8000000000000 zeroinitializer undef",
    "null undef poison zeroinitializer true false",
    "global constant",
    "internal external private",
    "compute pixel vertex library mesh hull",
    "f16 f32 f64 u16 u32 u64 unorm8",
    "triangle-list triangle-strip",
    "none front back",
];

/// Knuth's linear congruential generator, so that a seed gives the same edit on every host.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let words: Vec<_> = words.collect();
        (!words.is_empty()).then(|| words[self.below(words.len())])
    }
}

/// Changes a word or a line of the text in `data[..size]`, and gives the new size. Now and then it
/// changes bytes.
pub fn mutate_text(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    mutate(data, size, most, seed, edit_word)
}

/// Like [`mutate_text`], with the words of HLSL.
pub fn mutate_hlsl(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    mutate(data, size, most, seed, edit_hlsl_word)
}

fn mutate(
    data: &mut [u8],
    size: usize,
    most: usize,
    seed: u32,
    edit_word: fn(&str, &mut Random) -> Option<String>,
) -> usize {
    let mut random = Random(seed.into());
    let edited = str::from_utf8(&data[..size])
        .ok()
        .and_then(|text| match random.below(12) {
            0 => None,
            1..=3 => edit_line(text, &mut random),
            _ => edit_word(text, &mut random),
        });
    match edited.filter(|text| text.len() <= most) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

fn edit_line(text: &str, random: &mut Random) -> Option<String> {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let line = random.pick(lines.iter().copied())?;
    let place = random.below(lines.len());
    match random.below(3) {
        0 => {
            lines.remove(place);
        }
        1 => lines.insert(place, line),
        _ => lines[place..].get_mut(..2)?.reverse(),
    }
    Some(lines.concat())
}

fn edit_word(text: &str, random: &mut Random) -> Option<String> {
    let words = || {
        text.split(|c: char| c.is_whitespace() || ",()[]{}<>=*\"".contains(c))
            .filter(|word| !word.is_empty())
    };
    let family_of = |word: &str| {
        FAMILIES
            .iter()
            .find(|family| family.split(' ').any(|member| member == word))
    };
    // Keywords outside the families have nothing that could stand for them.
    let is_replaceable =
        |word: &&str| family_of(word).is_some() || !word.starts_with(char::is_alphabetic);
    let old = random.pick(words().filter(is_replaceable))?;
    let new = match family_of(old) {
        Some(family) => random.pick(family.split(' '))?,
        None if old.starts_with(['%', '@', '!', '#']) && random.below(4) > 0 => {
            random.pick(words().filter(|word| word.as_bytes()[0] == old.as_bytes()[0]))?
        }
        None => random.pick(FAMILIES[0].split(' '))?,
    };
    Some(replace_word(text, old, new, random))
}

/// HLSL's words and operators. Those on one line can stand for one another.
const HLSL_WORDS: &str = include_str!("hlsl.words");

fn edit_hlsl_word(text: &str, random: &mut Random) -> Option<String> {
    let words = || {
        text.split(|c: char| c.is_whitespace() || ",.;()[]{}".contains(c))
            .filter(|word| !word.is_empty())
    };
    let old = random.pick(words())?;
    let family = HLSL_WORDS
        .lines()
        .find(|family| family.split(' ').any(|member| member == old));
    let new = match (random.below(6), family) {
        (0, _) => format!("{} {old}", random.pick(HLSL_WORDS.split_whitespace())?),
        (_, Some(family)) => random.pick(family.split(' '))?.into(),
        (1, None) => random.pick(HLSL_WORDS.split_whitespace())?.into(),
        (_, None) => random.pick(words())?.into(),
    };
    Some(replace_word(text, old, &new, random))
}

/// Replaces `old`, which is a slice of `text`.
fn replace_word(text: &str, old: &str, new: &str, random: &mut Random) -> String {
    // A type seldom changes in one place only and stays valid.
    if old.len() > 2 && random.below(3) == 0 {
        return text.replace(old, new);
    }
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    let mut edited = text.to_owned();
    edited.replace_range(start..start + old.len(), new);
    edited
}
