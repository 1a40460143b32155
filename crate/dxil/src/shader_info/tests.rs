use ir::Module;
use ir::text::{parse, print};
use source::Span;

use super::*;
use crate::root_signature::{RootSignature, RootSignatureVersion};
use crate::*;

const CODE: &str = "
define void @compute() nounwind { ret void }
define void @pixel() { ret void }
define internal void @exported() { ret void }
define void @hull() { ret void }
define internal void @\"\\01?patch\"() { ret void }
define void @geometry() { ret void }
define void @mesh() { ret void }
define void @hit(ptr %payload, ptr %attributes) { ret void }
define void @helper() { ret void }";

const ROOT_SIGNATURE: &str = "RootFlags(DENY_VERTEX_SHADER_ROOT_ACCESS), CBV(b1, space = 2), \
    RootConstants(num32BitConstants = 3, b0), \
    DescriptorTable(SRV(t0, numDescriptors = 4), UAV(u1, numDescriptors = unbounded)), \
    StaticSampler(s0, mipLODBias = 1.5)";

fn element(name: &str, kind: SemanticKind) -> SignatureElement {
    SignatureElement {
        name: name.into(),
        kind,
        indices: vec![1, 2],
        interpolation: Interpolation::LinearCentroid,
        ..SignatureElement::new(ComponentType::F32, 2, 3)
    }
}

fn subobjects() -> Vec<Subobject> {
    let root_signature = |is_local| SubobjectKind::RootSignature {
        is_local,
        serialized: vec![1, 0, 2],
        text: "UAV(u0)".into(),
    };
    let pipeline = |flags| SubobjectKind::PipelineConfig {
        max_recursion_depth: 3,
        flags,
    };
    let kinds = [
        SubobjectKind::StateObjectConfig { flags: 4 },
        root_signature(false),
        root_signature(true),
        SubobjectKind::Association {
            subobject: "s1".into(),
            exports: vec!["a".into(), "b".into()],
        },
        SubobjectKind::ShaderConfig {
            max_payload_bytes: 16,
            max_attribute_bytes: 8,
        },
        pipeline(None),
        pipeline(Some(0x100)),
        SubobjectKind::HitGroup {
            is_procedural: true,
            intersection: "i".into(),
            any_hit: String::new(),
            closest_hit: "hit".into(),
        },
    ];
    let name = |(index, kind)| Subobject {
        name: format!("s{index}"),
        kind,
    };
    kinds.into_iter().enumerate().map(name).collect()
}

fn library(module: &Module, version: RootSignatureVersion) -> ShaderInfo {
    let function = |name| module.find_function(name).unwrap();
    let compute = EntryInfo {
        threads: Some([8, 4, 2]),
        wave_size: Some(WaveSize {
            min: 16,
            max: 64,
            preferred: 32,
        }),
        ..EntryInfo::new(function("compute"), Stage::Compute)
    };
    let pixel = EntryInfo {
        signatures: Some([
            vec![element("TEXCOORD", SemanticKind::Arbitrary)],
            vec![element("SV_Target", SemanticKind::Target)],
            Vec::new(),
        ]),
        has_early_depth_stencil: true,
        waves_include_helper_lanes: true,
        ..EntryInfo::new(function("pixel"), Stage::Pixel)
    };
    let constants = vec![element("SV_TessFactor", SemanticKind::TessFactor)];
    let hull = EntryInfo {
        signatures: Some([Vec::new(), Vec::new(), constants]),
        tessellation: Tessellation {
            domain: 2,
            input_control_points: 5,
            patch_function: Some(function("\u{1}?patch")),
            output_control_points: 6,
            partitioning: 4,
            output_primitive: 3,
            max_factor: 7.3,
        },
        ..EntryInfo::new(function("hull"), Stage::Hull)
    };
    let streamed = SignatureElement {
        stream: 3,
        ..element("A", SemanticKind::Arbitrary)
    };
    let geometry = EntryInfo {
        signatures: Some([Vec::new(), vec![streamed], Vec::new()]),
        geometry: Geometry {
            input_primitive: 6,
            max_vertices: 9,
            active_streams: 8,
            output_topology: 1,
            instances: 2,
        },
        ..EntryInfo::new(function("geometry"), Stage::Geometry)
    };
    let mesh = EntryInfo {
        mesh: Mesh {
            max_vertices: 30,
            max_primitives: 10,
            output_topology: 2,
        },
        payload_bytes: 12,
        ..EntryInfo::new(function("mesh"), Stage::Mesh)
    };
    let hit = EntryInfo {
        payload_bytes: 16,
        attribute_bytes: 8,
        ..EntryInfo::new(function("hit"), Stage::ClosestHit)
    };
    ShaderInfo {
        model: ShaderModel {
            stage: Stage::Library,
            minor: 8,
        },
        low_precision: Some(LowPrecision::Native),
        validator_version: Some(Version::new(1, 9)),
        dialect: Dialect::Clang22,
        flags: CompileFlags {
            disable_optimizations: true,
            all_resources_bound: false,
            resources_may_alias: true,
        },
        entries: vec![compute, pixel, hull, geometry, mesh, hit],
        packing: Packing::Optimized,
        denormals: Denormals::FlushToZero,
        auto_binding_space: Some(0),
        subobjects: subobjects(),
        root_signature: Some(RootSignature::parse(ROOT_SIGNATURE, version).unwrap()),
        exports: vec![function("exported")],
    }
}

/// Every field but the spans, which printing moves.
fn facts(mut info: ShaderInfo) -> String {
    let parts = info.root_signature.take().map(|found| found.write());
    for entry in &mut info.entries {
        if let Some(signatures) = &mut entry.signatures {
            for element in signatures.iter_mut().flatten() {
                element.span = Span::NONE;
            }
        }
    }
    format!("{info:?} {parts:?}")
}

fn read_after_printing(module: &Module) -> ShaderInfo {
    let parsed = parse(&print(module).unwrap()).unwrap();
    ir::verify(&parsed).unwrap();
    ShaderInfo::read(&parsed).unwrap()
}

#[test]
fn printed_text_keeps_every_fact() {
    use RootSignatureVersion::*;
    for version in [V1_0, V1_1, V1_2] {
        let mut module = parse(CODE).unwrap();
        let info = library(&module, version);
        info.write(&mut module);
        assert_eq!(facts(read_after_printing(&module)), facts(info));
        assert!(print(&module).unwrap().contains("nounwind"));
    }
}

#[test]
fn writing_replaces_what_the_module_stated() {
    let mut module = parse(CODE).unwrap();
    let old = library(&module, RootSignatureVersion::V1_1);
    old.write(&mut module);
    let mut new = ShaderInfo::new(old.model);
    new.entries = vec![EntryInfo::new(old.entries[0].function, Stage::Vertex)];
    new.write(&mut module);
    assert_eq!(facts(read_after_printing(&module)), facts(new));
}

#[test]
fn an_operation_on_a_struct_is_named_after_it_and_states_it() {
    let mut module = parse("%struct.P = type { float }\n@p = global %struct.P undef").unwrap();
    let payload = module.globals[module.find_global("p").unwrap()].ty;
    declare_for_struct(&mut module, DxOp::DispatchMesh, payload, 3);
    declare_for_struct(&mut module, DxOp::GetMeshPayload, payload, 0);
    let text = print(&parse(&print(&module).unwrap()).unwrap()).unwrap();
    for declaration in [
        "void @dx.op.dispatchMesh.struct.P(i32, i32, i32, i32, ptr addrspace(3) byref(%struct.P))",
        "byref(%struct.P) ptr @dx.op.getMeshPayload.struct.P(i32)",
    ] {
        assert!(text.contains(declaration), "{text}");
    }
}

#[test]
fn a_fragment_answers_the_questions_that_it_can() {
    let text = r#"define void @f() "hlsl.shader"="compute" "hlsl.numthreads"="8" { ret void }"#;
    let module = parse(text).unwrap();
    let function = module.find_function("f").unwrap();
    assert_eq!(stage_of(&module, function).unwrap(), Some(Stage::Compute));
    assert!(threads_of(&module, function).is_err());
    assert!(ShaderInfo::read(&module).is_err());
}
