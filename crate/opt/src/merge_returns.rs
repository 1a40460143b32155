//! `mergereturn`: leaves each function one `ret`, as in all that DXC writes.
//!
//! ```text
//! a: ret i32 1          a:   br label %end
//! b: ret i32 2     →    b:   br label %end
//!                       end: %result = phi i32 [ 1, %a ], [ 2, %b ]
//!                            ret i32 %result
//! ```

use ir::{BlockId, Builder, InstId, Module, Name, Op, Position, TypeId, Value};
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        let body = &*builder.body;
        let terminators = body
            .blocks()
            .filter_map(|block| Some((block, body.terminator(block)?)));
        let returns: Vec<_> = terminators
            .filter(|&(_, inst)| body[inst].op == Op::Ret)
            .collect();
        if returns.len() > 1 {
            merge(builder, &returns);
        }
        Ok(())
    })
}

fn merge(builder: &mut Builder, returns: &[(BlockId, InstId)]) {
    let end = builder.body.new_block(Name::None);
    builder.body.append_block(end);
    let mut incoming: Vec<Value> = Vec::new();
    for &(block, ret) in returns {
        if let &[result] = builder.body.operands(ret) {
            incoming.extend([result, block.into()]);
        }
        builder.before(ret).body.erase(ret);
        builder.at(Position::End(block)).branch(end);
    }
    let result = incoming.first().map(|&first| {
        let phi = builder.phi(end, builder.type_of(first));
        builder.body.set_operands(phi, &incoming);
        Value::from(phi)
    });
    builder
        .at(Position::End(end))
        .emit(Op::Ret, TypeId::VOID, result.as_slice());
}
