// `**` is Math.pow, whose last bit differs between Node versions, and no stock rule bans an operator.
const noExponent = {
  create(context) {
    const check = (node) => {
      if (node.operator.startsWith("**")) context.report({ node, message: "Multiply instead of using **." });
    };
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

export default { meta: { name: "fray" }, rules: { "no-exponent": noExponent } };
