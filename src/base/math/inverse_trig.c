// The inverse sine, cosine and tangent.
#include "base/math/arctangent.h"
#include "base/portable_math.h"

// What asin x has beyond x, for |x| <= 1/2.
static double asin_later_terms(double x, double square) {
    return x * square * POLYNOMIAL(square, ASIN_TERMS);
}

// acos x for x >= 1/2, which is 2 asin(sqrt((1 - x) / 2)). A step of Newton's method finds the root's low
// part.
static Pair small_acos(double x) {
    if (x == 1) return pair_of(0);
    double square = (1 - x) / 2, root = sqrt(square), head = real_head(root);
    double tail = (square - head * head) / (root + head);
    return (Pair){2 * head, 2 * (tail + asin_later_terms(root, square))};
}

double portable_asin(double x) {
    if (fabs(x) <= 0.5) return x + asin_later_terms(x, x * x);
    return fabs(x) <= 1 ? copysign(add_quarters(1, pair_negate(small_acos(fabs(x)))), x) : NAN;
}

double portable_acos(double x) {
    if (fabs(x) <= 0.5) return add_quarters(1, (Pair){-x, -asin_later_terms(x, x * x)});
    if (!(fabs(x) <= 1)) return NAN;
    return x > 0 ? add_quarters(0, small_acos(x)) : add_quarters(2, pair_negate(small_acos(-x)));
}

double portable_atan2(double y, double x) { return real_atan2(y, x); }
