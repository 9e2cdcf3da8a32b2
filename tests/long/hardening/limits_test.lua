return require("tests.support.limits.init").tests "long"
