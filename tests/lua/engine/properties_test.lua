return require "tests.support.properties.init"(1)
