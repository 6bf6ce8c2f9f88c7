const fail = {
  type: "fail",
  description: "Throws, as a plug-in with a bug would.",
  fields: {},
  run() {
    throw new Error("the plug-in broke");
  },
};

export default { name: "faulty", steps: [fail] };
