//! Numbers in OBJ and MTL text.

use crate::error::Problem;

pub fn finite_number(word: &str) -> Result<f32, Problem> {
    match word.parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(not_a_number(word)),
    }
}

pub fn not_a_number(word: &str) -> Problem {
    let fix = if word.contains(',') {
        "write decimals with a point, and no commas"
    } else {
        "mend the model and export it again"
    };
    Problem::error(format!("`{word}` is not a finite number")).with_fix(fix)
}
