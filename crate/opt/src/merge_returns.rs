//! `mergereturn`: leaves each function one `ret`, as in all that DXC writes.
//!
//! ```text
//! a: ret i32 1          a:   br label %end
//! b: ret i32 2     →    b:   br label %end
//!                       end: %result = phi i32 [ 1, %a ], [ 2, %b ]
//!                            ret i32 %result
//! ```

use ir::{BlockId, Builder, InstId, Module, Name, Op, Values};
use source::Result;

pub fn run(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        let mut returns = Vec::new();
        for block in builder.body.blocks() {
            if let Some(terminator) = builder.body.terminator(block)
                && builder.body[terminator].op == Op::Ret
            {
                returns.push((block, terminator));
            }
        }
        if returns.len() > 1 {
            merge(builder, &returns);
        }
        Ok(())
    })
}

fn merge(builder: &mut Builder, returns: &[(BlockId, InstId)]) {
    let end = builder.body.add_block(Name::None);
    let mut incoming = Values::new();
    for &(block, ret) in returns {
        if let &[result] = builder.body.operands(ret) {
            incoming.extend([result, block.into()]);
        }
        builder.before(ret).branch(end);
        builder.body.erase(ret);
    }
    let mut result = None;
    if let Some(&first) = incoming.first() {
        let phi = builder.phi(end, builder.type_of(first));
        builder.body.set_operands(phi, &incoming);
        result = Some(phi.into());
    }
    builder.at_end(end).ret(result);
}
